// The support vector machine and its kernels.
export {
  gaussianKernel,
  type Kernel,
  linearKernel,
  polynomialKernel,
  type PolynomialKernelOptions,
} from "./kernels.ts";
export { svm, type SvmOptions } from "./svm.ts";
export type { SvmModel } from "./svm_model.ts";
export {
  type GaussianSearch,
  gaussianSearch,
  type GaussianSearchOptions,
} from "./gaussian_search.ts";
