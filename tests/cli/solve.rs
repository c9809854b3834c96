//! `tempter solve`.

use crate::support::{SAMPLE, run};

#[test]
fn answers_the_sample_with_or_without_the_command_name() {
    for arguments in [&[][..], &["solve"], &["-"], &["solve", "--strict", "-"]] {
        let run = run(arguments, SAMPLE);
        assert_eq!((run.code, &*run.stdout, &*run.stderr), (0, "NO\nYES\n", ""));
    }
}
