// The files that a visitor gives the page, and those that it starts with.

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

const LARGEST_MB = 100;

export const MARKUPS = {
  tex: "LaTeX",
  md: "Markdown",
  typ: "Typst",
  rst: "reStructuredText",
  txt: "Plain text",
};

export function typed(name: string, text: string): Upload {
  return { name, bytes: new TextEncoder().encode(text) };
}

export const EXAMPLE = typed(
  "example.tex",
  String.raw`\section{Braking}

A car of mass $m = 1200\,\mathrm{kg}$ travels at $v = 25\,\mathrm{m/s}$.
Its kinetic energy is
\[ E = \tfrac12 m v^2 = \tfrac12 (1200)(20)^2 = 240\,\mathrm{kJ} \]

\section{Tyres}

The tyres are filled to 220 KPa. With the load $F = 3000\,\mathrm{N}$ on an
area $A = 0.015\,\mathrm{m^2}$, the road feels the pressure
\[ p = F / A = 3000 / 0.015 = 200\,\mathrm{kPa} \]

The wheel turns by $w = q / r$.
`,
);

export function isZip({ name }: { name: string }): boolean {
  return name.toLowerCase().endsWith(".zip");
}

/** Throws with the reason if they cannot be opened together. */
export async function uploadsOf(files: File[]): Promise<Upload[]> {
  if (files.length > 1 && files.some(isZip))
    throw new Error("Open one zip, or several files that are not zipped.");
  const size = files.reduce((sum, file) => sum + file.size, 0) / 1e6;
  if (size > LARGEST_MB) {
    const subject = files.length > 1 ? "The files have" : `${files[0]?.name ?? ""} has`;
    throw new Error(
      `${subject} ${String(Math.ceil(size))} MB, over the limit of ${String(LARGEST_MB)} MB. Leave the pictures out, or use \`dimgrade check\`.`,
    );
  }
  const read = async (file: File): Promise<Upload> => {
    try {
      return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    } catch (cause) {
      throw new Error(`${file.name} cannot be read. If it is a folder, zip it first.`, { cause });
    }
  };
  return Promise.all(files.map(read));
}
