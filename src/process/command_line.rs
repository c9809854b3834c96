//! The command after `exec=`. It is split into words once and never given to a shell, so a path
//! put into it stays one word whatever it holds.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use crate::spec::SpecError;

/// A program and its arguments, which may hold placeholders such as `{cnf}`.
#[derive(Clone, Debug)]
pub(crate) struct CommandLine {
    /// Never empty.
    words: Vec<String>,
}

impl CommandLine {
    /// Splits `text` at blanks, with a shell's quotes and backslashes but none of its expansions.
    /// On Windows a backslash parts folders, and escapes nothing.
    pub fn parse(text: &str) -> Result<Self, SpecError> {
        Self::split(text, cfg!(windows))
    }

    fn split(text: &str, keep_backslashes: bool) -> Result<Self, SpecError> {
        // No argument can hold a NUL, so one can stand in for a backslash.
        let stand_in = if keep_backslashes { "\0" } else { "\\" };
        let words = shell_words::split(&text.replace('\\', stand_in))
            .map_err(|error| SpecError(format!("cannot split `{text}` into words: {error}")))?;
        if words.is_empty() {
            return Err(SpecError("`exec` needs a command".into()));
        }
        Ok(Self { words: words.iter().map(|word| word.replace(stand_in, "\\")).collect() })
    }

    pub fn program(&self) -> &str {
        &self.words[0]
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        self.words.iter().any(|word| word.contains(placeholder))
    }

    /// The command to run, with each placeholder replaced by its path.
    pub fn with(&self, paths: &[(&str, &Path)]) -> Command {
        let mut command = Command::new(fill_in(self.program(), paths));
        command.args(self.words[1..].iter().map(|word| fill_in(word, paths)));
        command
    }
}

/// Works in one pass, so that a path that itself holds `{cnf}` is left alone.
fn fill_in(mut word: &str, paths: &[(&str, &Path)]) -> OsString {
    let mut filled = OsString::new();
    loop {
        let found = paths.iter().filter_map(|&(name, path)| Some((word.find(name)?, name, path)));
        let Some((at, name, path)) = found.min() else {
            filled.push(word);
            return filled;
        };
        filled.push(&word[..at]);
        filled.push(path);
        word = &word[at + name.len()..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_stay_one_word_and_shell_syntax_stays_text() {
        let line = CommandLine::parse("'my solver' --in={cnf} {proof} $HOME; *").unwrap();
        let paths = [("{cnf}", Path::new("a b/{proof}")), ("{proof}", Path::new("p"))];
        let command = line.with(&paths);
        assert_eq!(command.get_program(), "my solver");
        assert!(command.get_args().eq(["--in=a b/{proof}", "p", "$HOME;", "*"]));
        assert!(line.mentions("{cnf}") && !line.mentions("{result}"));
    }

    #[test]
    fn a_windows_path_keeps_its_backslashes_in_any_quotes() {
        let text = r#"C:\bin\sat.exe "\\host\my files\" 'a\b' .\{cnf}"#;
        let words = [r"C:\bin\sat.exe", r"\\host\my files\", r"a\b", r".\{cnf}"];
        assert_eq!(CommandLine::split(text, true).unwrap().words, words);
        let escaped = CommandLine::split(r"my\ solver 'a\b'", false).unwrap();
        assert_eq!(escaped.words, ["my solver", r"a\b"]);
    }

    #[test]
    fn an_open_quote_or_no_word_is_an_error() {
        assert!(CommandLine::parse("solver 'a").unwrap_err().0.contains("closing quote"));
        assert!(CommandLine::parse(" ").unwrap_err().0.contains("needs a command"));
    }
}
