//! What LaTeX's commands mean.

use crate::syntax::VECTOR;

#[derive(Clone, Copy)]
pub(super) enum Command {
    /// Stands for a character.
    Char(char),
    /// Stands for other LaTeX.
    Spelled(&'static str),
    Space,
    /// A space that sets two statements apart.
    WideSpace,
    /// A space whose width follows, with or without braces.
    Kern,
    Ignored,
    /// Sizes the bracket after it.
    Size,
    /// Ignored together with this many arguments.
    Hidden(u8),
    /// Makes a symbol of the letter after it, which takes this combining mark.
    Accent(char),
    /// Takes a remark below or above its argument.
    Brace,
    Cancel,
    /// Is defined out of sight, and by some authors as a speed or an area.
    Unsure,
    Text,
    Upright,
    Math,
    Substance,
    Superscript,
    Subscript,
    Over,
    Row,
    Box,
    Fraction,
    Root,
    Begin,
    End,
}

#[rustfmt::skip]
const GREEK: &[(&str, char)] = &[
    ("alpha", 'α'), ("beta", 'β'), ("gamma", 'γ'), ("delta", 'δ'), ("epsilon", 'ε'),
    ("zeta", 'ζ'), ("eta", 'η'), ("theta", 'θ'), ("kappa", 'κ'), ("lambda", 'λ'), ("nu", 'ν'), ("xi", 'ξ'),
    ("rho", 'ρ'), ("sigma", 'σ'), ("tau", 'τ'), ("phi", 'φ'), ("chi", 'χ'), ("psi", 'ψ'),
    ("omega", 'ω'), ("Gamma", 'Γ'), ("Theta", 'Θ'), ("Lambda", 'Λ'), ("Sigma", 'Σ'), ("Phi", 'Φ'),
    ("Psi", 'Ψ'), ("hbar", 'ħ'), ("hslash", 'ħ'), ("iota", 'ι'), ("upsilon", 'υ'), ("Xi", 'Ξ'), ("Pi", 'Π'),
];

pub(super) fn command(name: &str) -> Option<Command> {
    use Command::*;
    Some(match name {
        "times" | "ast" | "texttimes" => Char('×'),
        "cdot" | "cdotp" | "bullet" | "centerdot" | "textperiodcentered" => Char('·'),
        "div" => Char('÷'),
        "pm" | "mp" | "textpm" => Char('±'),
        "textendash" => Char('–'),
        "textpercent" => Char('%'),
        "textcelsius" => Spelled("°C"),
        "lbrack" => Char('['),
        "rbrack" => Char(']'),
        "slash" => Char('/'),
        "approx" | "simeq" | "cong" | "approxeq" | "doteq" | "thickapprox" => Char('≈'),
        "sim" => Char('∼'),
        "equiv" => Char('≡'),
        "coloneqq" => Char('='),
        "ge" | "geq" | "geqslant" | "le" | "leq" | "leqslant" | "gtrsim" | "lesssim" => Char('≥'),
        "ne" | "neq" => Char('≠'),
        "lt" | "gt" | "ll" | "gg" => Char('<'),
        "propto" | "perp" => Char('∝'),
        "to" | "rightarrow" | "Rightarrow" | "longrightarrow" | "Longrightarrow" | "implies"
        | "therefore" | "iff" | "Leftrightarrow" | "Longleftrightarrow" | "leftrightarrow"
        | "rightleftharpoons" => Char('→'),
        "dots" | "ldots" | "cdots" => Char('…'),
        "circ" | "degree" | "textdegree" => Char('°'),
        "pi" | "uppi" => Char('π'),
        "infty" => Char('∞'),
        "mu" | "upmu" | "textmu" => Char('µ'),
        "Omega" | "textohm" | "upOmega" | "ohm" => Char('Ω'),
        "Delta" => Char('Δ'),
        "AA" | "textAA" => Char('Å'),
        "ell" => Char('l'),
        "textminus" => Char('−'),
        "textperthousand" | "permil" => Char('‰'),
        "euro" | "texteuro" => Char('€'),
        "pounds" => Char('£'),
        "space" | "thinspace" | "medspace" | "thickspace" | "enspace" | "nobreakspace" | "usk" => Space,
        "quad" | "qquad" | "hfill" => WideSpace,
        "hspace" | "hskip" | "kern" | "mkern" | "mskip" | "mspace" | "vskip" => Kern,
        "left" | "right" | "big" | "Big" | "bigg" | "Bigg" | "bigl" | "bigr" | "Bigl" | "Bigr" | "biggl"
        | "biggr" | "Biggl" | "Biggr" | "middle" => Size,
        "displaystyle" | "textstyle" | "scriptstyle" | "large" | "Large" | "LARGE" | "huge" | "Huge"
        | "small" | "footnotesize" | "nonumber" | "notag" | "mathit" | "it" | "underline" | "uuline"
        | "uline" | "hline" | "toprule" | "midrule" | "bottomrule" | "noindent" | "centering" | "xspace"
        | "nobreak" | "nolimits" | "limits" | "relax" | "protect" | "bfseries" | "itshape" => Ignored,
        "vec" | "overrightarrow" | "mathbf" | "bf" | "boldsymbol" | "bm" | "pmb" | "vb" | "va" | "vv"
        | "symbf" | "mathbfit" => Accent(VECTOR),
        "hat" | "widehat" | "vu" => Accent('\u{302}'),
        "tilde" | "widetilde" => Accent('\u{303}'),
        "ddot" => Accent('\u{308}'),
        "mathcal" | "mathscr" | "mathbb" | "mathfrak" | "cal" => Accent('\u{330}'),
        "ms" | "cms" | "kms" | "mm" => Unsure,
        "underbrace" | "overbrace" => Brace,
        "cancel" | "bcancel" | "xcancel" | "sout" => Cancel,
        "tag" | "label" | "vspace" | "color" | "textcolor" | "colorbox" | "phantom" | "hphantom"
        | "vphantom" | "ref" | "eqref" | "url" | "includegraphics" | "overset" | "underset" | "stackrel"
        | "cline" | "cmidrule" | "index" | "highlight" | "chemfig" | "tikzset" | "tcbset" => Hidden(1),
        _ if name.starts_with("cite")
            || name.ends_with("cite")
            || ["cref", "Cref", "autoref", "pageref"].contains(&name) =>
        {
            Hidden(1)
        }
        "setlength" | "addtolength" | "rule" | "multicolumn" | "multirow" | "resizebox" | "fcolorbox" => {
            Hidden(2)
        }
        "text" | "textrm" | "textnormal" | "textup" | "textbf" | "textit" | "textsf" | "texttt" | "emph"
        | "mbox" | "hbox" => Text,
        "mathrm" | "mathsf" | "mathtt" | "rm" | "operatorname" | "symup" | "mathup" => Upright,
        "ensuremath" => Math,
        "ce" | "ch" => Substance,
        "textsuperscript" => Superscript,
        "textsubscript" => Subscript,
        "over" => Over,
        "cr" | "newline" | "tabularnewline" => Row,
        "boxed" | "fbox" | "framebox" | "Aboxed" | "bbox" => Box,
        "frac" | "dfrac" | "tfrac" | "cfrac" | "nicefrac" | "sfrac" | "flatfrac" => Fraction,
        "sqrt" => Root,
        "begin" => Begin,
        "end" => End,
        _ => {
            let letter = name.strip_prefix("var").or(name.strip_prefix("up").filter(|_| name != "upsilon"));
            return GREEK.iter().find(|(greek, _)| *greek == letter.unwrap_or(name)).map(|&(_, c)| Char(c));
        }
    })
}

/// Accents that are something else where no letter follows: the unit bar, Typst's dot, and a repeating decimal.
pub(super) const BEFORE_A_LETTER: &[(&str, char)] =
    &[("bar", '\u{304}'), ("overline", '\u{304}'), ("dot", '\u{307}')];

/// Spellings of one character that take more than one command.
pub(super) const COMPOSITES: &[(&str, char)] = &[
    (r"\mathring{A}", 'Å'),
    (r"\mathring{\mathrm{A}}", 'Å'),
    (r"\mathring{\text{A}}", 'Å'),
    (r"\overset{\circ}{A}", 'Å'),
    (r"\overset{\circ}{\mathrm{A}}", 'Å'),
    (r"\overset{\circ}{\text{A}}", 'Å'),
    (r"\r{A}", 'Å'),
    (r"\not=", '≠'),
];

/// Raised letters that stand for a degree sign or a prime.
pub(super) const RAISED: &[(&str, char)] = &[
    ("^o", '°'),
    ("^{o}", '°'),
    (r"^\text{o}", '°'),
    (r"^{\text{o}}", '°'),
    (r"^{\mathrm{o}}", '°'),
    (r"^\mathrm{o}", '°'),
    (r"^{\prime\prime}", '″'),
    (r"^{\prime \prime}", '″'),
    (r"^{\prime}", '′'),
    (r"^\prime", '′'),
];
