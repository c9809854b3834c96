//! The `key=value,...` part of a backend spec.

use enumset::{EnumSet, EnumSetType};
use itertools::Itertools;

/// A backend spec that names nothing, or a combination that cannot work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(pub(crate) String);

/// Finds `name` in a table. If it is not there, the error lists the names that are.
pub(crate) fn look_up<'n, T>(
    what: &str,
    name: &str,
    table: impl IntoIterator<Item = (&'n str, T)>,
) -> Result<T, SpecError> {
    let mut valid = Vec::new();
    for (known, value) in table {
        if known == name {
            return Ok(value);
        }
        valid.push(known);
    }
    Err(SpecError(if valid.is_empty() {
        format!("unknown {what} `{name}`; there are none")
    } else {
        format!("unknown {what} `{name}`; valid: {}", valid.iter().join(", "))
    }))
}

/// Parses `NAME+NAME`, where `no-NAME` takes one away. A list that begins with `no-` starts from all.
/// A name is that of one member, or of one of the `groups`.
pub(crate) fn choose<T: EnumSetType + Into<&'static str>>(
    what: &str,
    text: &str,
    groups: &[(&str, EnumSet<T>)],
) -> Result<EnumSet<T>, SpecError> {
    let members = EnumSet::<T>::all().iter().map(|it| (it.into(), EnumSet::only(it)));
    let named = |name| look_up(what, name, members.clone().chain(groups.iter().copied()));
    let first = if text.starts_with("no-") { EnumSet::all() } else { EnumSet::empty() };
    text.split('+').map(str::trim).try_fold(first, |chosen, word| match word.strip_prefix("no-") {
        Some(name) => Ok(chosen - named(name)?),
        None => Ok(chosen | named(word)?),
    })
}

/// Options whose keys are known and not repeated.
#[derive(Debug, Default)]
pub(crate) struct Options<'a> {
    pairs: Vec<(&'a str, &'a str)>,
}

impl<'a> Options<'a> {
    /// Splits `NAME[:key=value,...]` into the name and the text of its options.
    pub fn split_spec(spec: &str) -> (&str, &str) {
        let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
        (name.trim(), options)
    }

    /// Parses the options of `owner`, which takes `keys`. `exec` takes the rest of the text,
    /// commas included, and `encoder` takes it up to the next key.
    pub fn parse(owner: &str, mut text: &'a str, keys: &[&str]) -> Result<Self, SpecError> {
        let mut options = Self::default();
        while !text.trim().is_empty() {
            let (pair, rest) = text.split_once(',').unwrap_or((text, ""));
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            let key = key.trim();
            look_up(&format!("`{owner}` option"), key, keys.iter().map(|&known| (known, ())))?;
            if options.get(key).is_some() {
                return Err(SpecError(format!("`{key}` is given twice")));
            }
            let (value, rest) = match text.split_once('=') {
                Some((_, command)) if key == "exec" => (command, ""),
                Some((_, command)) if key == "encoder" => split_command(command.trim(), keys),
                _ => (value, rest),
            };
            if value.trim().is_empty() {
                return Err(SpecError(format!("`{key}` needs a value: `{key}=...`")));
            }
            options.pairs.push((key, value.trim()));
            text = rest;
        }
        Ok(options)
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.pairs.iter().find(|&&(given, _)| given == key).map(|&(_, value)| value)
    }

    /// The table's entry for the value of `key`, if the key was given.
    pub fn choice<'n, T>(
        &self,
        key: &str,
        table: impl IntoIterator<Item = (&'n str, T)>,
    ) -> Result<Option<T>, SpecError> {
        self.get(key).map(|value| look_up(&format!("`{key}` value"), value, table)).transpose()
    }

    /// An option that is `on` or `off`.
    pub fn switch(&self, key: &str) -> Result<Option<bool>, SpecError> {
        self.choice(key, [("on", true), ("off", false)])
    }
}

/// Splits `text` after the command that it starts with. Quotes around the whole command are dropped.
fn split_command<'a>(text: &'a str, keys: &[&str]) -> (&'a str, &'a str) {
    let quoted = ['\'', '"'].into_iter().find_map(|quote| {
        let (command, rest) = text.strip_prefix(quote)?.split_once(quote)?;
        Some((command, if rest.is_empty() { rest } else { rest.strip_prefix(',')? }))
    });
    let starts_option =
        |rest: &str| rest.split_once('=').is_some_and(|(key, _)| keys.contains(&key.trim()));
    let mut splits = text.match_indices(',').map(|(at, _)| (&text[..at], &text[at + 1..]));
    quoted.or_else(|| splits.find(|(_, rest)| starts_option(rest))).unwrap_or((text, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_encoder_ends_at_its_quote_or_at_the_next_key() {
        for (text, encoder, exec) in [
            ("encoder=awk -F, -v a=1,b=2 -f x", "awk -F, -v a=1,b=2 -f x", None),
            ("encoder=./mine 1,2, exec=a,b", "./mine 1,2", Some("a,b")),
            ("encoder='./mine 1,exec=2',exec=a", "./mine 1,exec=2", Some("a")),
            ("encoder=\"'my encoder'\"", "'my encoder'", None),
            ("encoder='my encoder' 1", "'my encoder' 1", None),
        ] {
            let options = Options::parse("sat", text, &["encoder", "exec"]).unwrap();
            assert_eq!((options.get("encoder"), options.get("exec")), (Some(encoder), exec));
        }
    }
}
