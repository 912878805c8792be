//! `./dev new` and `./dev add`. It does not link the engine, so it builds in seconds.
//!
//! A new project is `template/`, which is a plain Fyrox project, with the same changes that `add` makes.

mod assets;
mod draft;
mod manifests;
mod new;
mod sources;
mod wiring;

use clap::Parser;
use draft::Draft;
use manifests::Origin;
use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

#[derive(Parser)]
#[command(bin_name = "./dev")]
struct Arguments {
    /// Surefoot's own folder
    #[arg(long, hide = true)]
    checkout: PathBuf,
    /// The folder that it is built in
    #[arg(long, hide = true)]
    build_folder: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make a Fyrox project with Surefoot, a level, a player and a move of its own
    New {
        #[command(flatten)]
        project: Project,
        /// Start with a side-on level
        #[arg(long = "2d")]
        is_2d: bool,
        /// The name of the game's crate, in place of the folder's
        #[arg(long)]
        name: Option<String>,
    },
    /// Add Surefoot to a project that fyrox-template made, and show each change
    Add {
        #[command(flatten)]
        project: Project,
        /// Show the changes, and make none
        #[arg(long)]
        dry_run: bool,
    },
}

#[derive(clap::Args)]
struct Project {
    /// The project's folder
    path: PathBuf,
    /// Take Surefoot from this git repository, in place of this checkout
    #[arg(long, value_name = "URL", value_parser = url)]
    git: Option<String>,
}

impl Project {
    fn origin(&self, checkout: &Path) -> Result<Origin, String> {
        match &self.git {
            Some(url) => Ok(Origin::Git(url.clone())),
            None => Origin::checkout(checkout, &self.path),
        }
    }
}

fn url(text: &str) -> Result<String, &'static str> {
    (text.contains("://").then(|| text.into()))
        .ok_or("Cargo needs a whole URL, which starts with https://, ssh:// or file://")
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(report) => {
            // The work is done, whether or not anyone reads this.
            let _ = writeln!(io::stdout(), "{report}");
            ExitCode::SUCCESS
        }
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: Arguments) -> Result<String, String> {
    let checkout = &arguments.checkout;
    match arguments.command {
        Command::New {
            project,
            is_2d,
            name,
        } => {
            let origin = project.origin(checkout)?;
            let plan = new::Plan {
                origin: &origin,
                checkout,
                build_folder: &arguments.build_folder,
                name: new::crate_name(name, &project.path)?,
                is_2d,
            };
            let mut draft = plan.draft(&project.path)?;
            wiring::wire(&mut draft, &origin)?;
            draft.write()?;
            Ok(format!(
                "Made {} in {}. In that folder:\n\n  \
                 cargo run              plays it\n  \
                 cargo run -p editor    opens the editor\n  \
                 cargo run -- check     judges its levels\n  \
                 ./dev ship web         builds it for a browser",
                plan.name,
                project.path.display()
            ))
        }
        Command::Add { project, dry_run } => {
            let mut draft = Draft::of(&project.path);
            wiring::wire(&mut draft, &project.origin(checkout)?)
                .map_err(|causes| format!("nothing was changed.\n{causes}"))?;
            let changes = draft.changes();
            let ending = if changes.is_empty() {
                "The project has Surefoot already. Nothing was changed."
            } else if dry_run {
                "\nNothing was changed, as this is a dry run."
            } else {
                draft.write()?;
                "\nSurefoot is added. Open the editor with `cargo run -p editor`, and look under Create > Surefoot."
            };
            Ok(changes + ending)
        }
    }
}
