import { host } from "../core/globals.ts";
import { violation } from "../core/violations.ts";

// After the documented ALLOWED_HTML_TAGS and ALLOWED_HTML_ATTRIBUTES, less media and most custom elements.
// There an attribute is allowed for some tags only, and here for all.
const TAGS =
  `header main section article aside nav footer div address h1 h2 h3 h4 h5 h6 hr br p blockquote summary details
  span code pre a label abbr cite mark q small time var kbd samp dfn sub sup strong em b i u s del ins ol ul li dl dd dt
  menu table thead tbody tfoot tr th td col colgroup caption form input select option button datalist fieldset legend
  meter optgroup progress textarea output figure figcaption img prose-mirror`.split(/\s+/);

const ATTRIBUTES =
  `class id title style draggable tabindex dir hidden inert role lang popover autofocus spellcheck href
  name target rel alt src width height disabled type value span open checked placeholder list min max step size readonly
  required for low high optimum reversed start label selected multiple toggled colspan rowspan scope rows cols`.split(
    /\s+/,
  );

const isAllowed = (attribute: string): boolean =>
  ATTRIBUTES.includes(attribute) || /^(data|aria)-/.test(attribute);

/** Takes out the markup that Foundry does not allow, such as SVG and event handlers. It needs a DOM. */
export function cleanHTML(html: string): string {
  if (!host.hasDom) return html;
  const holder = document.createElement("template");
  holder.innerHTML = html;
  for (const element of holder.content.querySelectorAll("*")) {
    if (!TAGS.includes(element.localName)) element.remove();
    for (const { name, value } of Array.from(element.attributes)) {
      if (!isAllowed(name) || (name === "href" && /^\s*javascript:/i.test(value)))
        element.removeAttribute(name);
    }
  }
  return holder.innerHTML;
}

/** Cleans markup that a system wrote, and reports what is lost. */
export function cleanStrictly(html: string, where: string): string {
  for (const [, tag = "", rest = ""] of html.replace(/="[^"]*"/g, "").matchAll(/<([a-z][\w-]*)([^>]*)>/g)) {
    const lost = TAGS.includes(tag)
      ? rest.match(/(?<=\s)[a-z][\w-]*/g)?.find((name) => !isAllowed(name))
      : `<${tag}>`;
    if (lost) violation("template", `Foundry strips ${lost} from ${where}`);
  }
  return cleanHTML(html);
}
