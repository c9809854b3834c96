//! `tempter man`.

use std::path::PathBuf;

use clap::CommandFactory;
use clap_mangen::Man;

use super::output::{create_dir, print, write_file};
use super::{Cli, Status};

/// Print the man page, or write one for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter man --out-dir ~/.local/share/man/man1")]
pub(super) struct Args {
    /// Write tempter.1, tempter-solve.1 and the others here
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out_dir: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let mut root = Cli::command().disable_help_subcommand(true);
        root.build();
        let Some(folder) = self.out_dir else {
            let mut roff = Vec::new();
            page(&root).render(&mut roff)?;
            return print(roff).map(|()| Status::Done);
        };
        create_dir(&folder)?;
        for command in root.get_subcommands().filter(|sub| !sub.is_hide_set()).chain([&root]) {
            let page = page(command);
            write_file(&folder.join(page.get_filename()), |out| Ok(page.render(out)?))?;
        }
        Ok(Status::Done)
    }
}

fn page(command: &clap::Command) -> Man {
    Man::new(command.clone()).source(concat!("tempter ", env!("CARGO_PKG_VERSION")))
}
