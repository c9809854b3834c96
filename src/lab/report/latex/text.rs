//! Any text as LaTeX that compiles with no package, and how wide it is at most.

use itertools::Itertools;

/// The letters beyond ASCII that LaTeX's default font encoding, OT1, can set.
const LATIN: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ\
                     ĆćČčĎďĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŮůŰűŹźŻżŽž–—…";

/// The symbols that mathematics has a command for, and those commands.
const MATHEMATICS: &str = "αβγδεζηθικλμµνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ×±≤≥≠→∞*";
const COMMANDS: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu mu nu \
                        xi pi rho varsigma sigma tau upsilon varphi chi psi omega Gamma Delta Theta \
                        Lambda Xi Pi Sigma Upsilon Phi Psi Omega times pm leq geq neq rightarrow \
                        infty ast";

/// One symbol as LaTeX, and a bound on its width in ems of Computer Modern.
fn set(symbol: char) -> (String, f64) {
    let command = |name| (format!("\\text{name}{{}}"), 0.8);
    let mut mathematics = MATHEMATICS.chars().zip(COMMANDS.split(' '));
    match symbol {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => (format!("\\{symbol}"), 0.85),
        // After the `\\` that ends a line, a bracket would open its option. Two hyphens make a dash,
        // and two apostrophes a quotation mark.
        '[' | '-' | '\'' => (format!("{{{symbol}}}"), 0.35),
        '\\' => command("backslash"),
        '^' => command("asciicircum"),
        '~' => command("asciitilde"),
        '<' => command("less"),
        '>' => command("greater"),
        '|' => command("bar"),
        '`' => command("asciigrave"),
        char::REPLACEMENT_CHARACTER => ("?".into(), 0.5),
        'f' | 'i' | 'j' | 'l' | 'r' | 's' | 't' | ' ' | '.' | ',' | ':' | '(' | ')' => {
            (symbol.into(), 0.4)
        }
        '0'..='9' | 'a' | 'c' | 'e' | 'g' | 'o' => (symbol.into(), 0.5),
        'm' | 'w' => (symbol.into(), 0.85),
        'a'..='z' => (symbol.into(), 0.56),
        'M' | 'W' => (symbol.into(), 1.05),
        _ if symbol.is_ascii() => (symbol.into(), 0.8),
        _ if LATIN.contains(symbol) => (symbol.into(), 1.35),
        _ => match mathematics.find(|&(known, _)| known == symbol) {
            Some((_, name)) => (format!("$\\{name}$"), 1.0),
            // No font at hand has it. Its code still tells one name from another.
            None => (format!("{{[}}U+{:04X}]", u32::from(symbol)), 6.0),
        },
    }
}

pub(super) fn width(text: &str) -> f64 {
    text.chars().map(|symbol| set(symbol).1).sum()
}

/// The parts between which a line may well break. A number stays with the word before it.
pub(super) fn words(text: &str) -> impl Iterator<Item = String> {
    let parts = text.split_inclusive([' ', '-', '/', ':', ',', '=', '+', '_']).map(String::from);
    parts.coalesce(|word, next| match !word.ends_with(' ') && next.starts_with(char::is_numeric) {
        true => Ok(word + &next),
        false => Err((word, next)),
    })
}

/// `text` in lines of at most `room` ems. A word is broken only if it fills a line by itself.
pub(super) fn wrap(text: &str, room: f64) -> Vec<String> {
    let pieces = words(text).flat_map(|word| match width(word.trim_end()) > room {
        true => word.chars().map(String::from).collect(),
        false => vec![word],
    });
    let lines = pieces.coalesce(|line, piece| {
        let is_full = width(&line) + width(piece.trim_end()) > room + 1e-9;
        if is_full { Err((line, piece)) } else { Ok(line + &piece) }
    });
    lines.map(|line| line.trim_end().into()).collect()
}

pub(super) fn escape(text: &str) -> String {
    text.chars().map(|symbol| set(symbol).0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_symbol_of_mathematics_has_its_own_command() {
        assert_eq!(MATHEMATICS.chars().count(), COMMANDS.split(' ').count());
        assert_eq!(escape("αωΩ∞迷"), r"$\alpha$$\omega$$\Omega$$\infty${[}U+8FF7]");
    }
}
