import { type Book, compareNaturally, type Section } from "../book.ts";
import type { Links } from "../links.ts";
import { joined, markup } from "../markup.ts";
import type { PageContent } from "../page.ts";

/** The index by course and question number. */
export function questionsPage({ sections }: Book, links: Links): PageContent {
  const questionOf = ({ result }: Section): string => result.source?.question ?? "";
  const courses = [...Map.groupBy(sections, ({ result }) => result.source?.course ?? "")]
    .sort(([a], [b]) => Number(!a) - Number(!b) || compareNaturally(a, b));
  const tables = courses.map(([course, members]) => {
    const rows = members.toSorted((a, b) => compareNaturally(questionOf(a), questionOf(b)))
      .map((section) => {
        const parts = section.result.parts
          .map((part) => markup`<a href="${links.to(section, part)}">(${part.id})</a>`);
        return markup`<tr>${course && markup`<td>${questionOf(section)}</td>`}
          <td><a href="${links.to(section)}">${section.heading}</a></td>
          <td>${joined(parts, " ")}</td></tr>`;
      });
    const head = [...course ? ["Question"] : [], "Answered in", "Parts"]
      .map((name) => markup`<th scope="col">${name}</th>`);
    return markup`<h2>${course || "Not from a course"}</h2>
      <table class="index"><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table>`;
  });
  const title = "Questions by course";
  const body =
    markup`<h1>${title}</h1><p>Find a question by its number on the original sheet.</p>${tables}`;
  return { title, body };
}
