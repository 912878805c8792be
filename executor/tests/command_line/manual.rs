//! Every command in the manual. Those of the executor are run. One that takes minutes, or needs the
//! network, is held to the program that would run it. Any other fails.

#[path = "../../../tests/manual/src/pages.rs"]
#[expect(dead_code, reason = "the manual's other tests use the rest")]
mod pages;

use crate::{
    characters::{
        fbx::Fbx,
        puppet::{clip, Puppet},
    },
    gltf_file::Gltf,
    judging::files_under,
};
use pages::{pages, read, root, Page};
use serde_json::Value;
use std::{
    fs,
    path::Path,
    process::{Command, Output},
    sync::LazyLock,
};
use tempfile::TempDir;

/// Commands that no test can run, by how they start, and a file that each depends on.
const NEEDS_THE_NETWORK_OR_ITS_PACKAGES: [(&str, &str); 7] = [
    ("cargo install --locked --git URL executor", "Cargo.lock"),
    ("python3 -m venv ", "art/requirements.txt"),
    (". ~/surefoot-art/bin/activate", "art/requirements.txt"),
    (
        "pip install -r art/requirements.txt",
        "art/requirements.txt",
    ),
    ("art/build", "art/build"),
    ("python3 art/tiles.py", "art/tiles.py"),
    ("python3 art/preview.py ", "art/preview.py"),
];

/// The paths and the text of the repository's Rust, in which tests and variables are sought.
static SOURCES: LazyLock<String> = LazyLock::new(|| {
    let mut sources = String::new();
    for folder in ["game", "editor", "executor", "kit", "tests"] {
        for (path, bytes) in files_under(&root().join(folder)) {
            let is_rust = path.extension().is_some_and(|kind| kind == "rs");
            if let Some(bytes) = bytes.filter(|_| is_rust && !path.ends_with("manual.rs")) {
                sources += &String::from_utf8_lossy(&bytes);
            }
        }
    }
    sources
});

fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

fn require(holds: bool, fault: impl ToString) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| fault.to_string())
}

/// A copy of our assets, with the files that the manual supposes its reader to have.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for (path, bytes) in files_under(&root().join("data")) {
            if let Some(bytes) = bytes {
                project.write(Path::new("data").join(path), bytes);
            }
        }
        let mut level = Gltf::default();
        level.block("Floor", [-15.0, -1.0, -15.0], [15.0, 0.0, 15.0]);
        project.write("castle.glb", level.glb());
        project.write("art/levels/tower.glb", level.glb());
        project.write("art/textures/wall.png", "");
        let hero = fs::read(root().join("data/models/hero.glb")).unwrap();
        project.write("knight.glb", &hero);
        project.write("clip-library.glb", &hero);
        for (name, stride) in [("Bot", 0.0), ("Idle", 0.0), ("Running", 2.4), ("Jump", 0.0)] {
            let puppet = Puppet::new([clip("Take 001", 0.8, stride)]);
            project.write(format!("{name}.fbx"), Fbx::of(&puppet, "", None).binary());
        }
        let scene = read("data/scenes/platformer.rgs");
        project.write("data/scene.rgs", scene);
        project
    }

    fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// There is no display, so one that would open a window gets as far as that.
    fn run_executor(&self, arguments: &[&str]) -> Result<(), String> {
        let output = Command::new(env!("CARGO_BIN_EXE_executor"))
            .args(arguments)
            .current_dir(&self.0)
            .env_clear()
            .env("HOME", self.0.path())
            .output()
            .unwrap();
        let printed = printed(&output);
        let wants_window = printed.contains("there is no display");
        if let (true, Some([_, recording])) = (
            wants_window,
            arguments.windows(2).find(|pair| pair[0] == "--record"),
        ) {
            self.write(recording, "scene = 'data/scene.rgs'\nseconds = 0.1");
        }
        require(output.status.success() || wants_window, printed)
    }

    fn try_command(&self, line: &str) -> Result<(), String> {
        let mut unrunnable = NEEDS_THE_NETWORK_OR_ITS_PACKAGES.iter();
        if let Some((_, file)) = unrunnable.find(|(start, _)| line.starts_with(start)) {
            return require(root().join(file).exists(), format!("{file} is gone"));
        }
        let words = shlex::split(line).ok_or("a quote is not closed")?;
        let is_optional = |word: &&str| word.starts_with('[') && word.ends_with(']');
        let words = words.iter().map(String::as_str);
        self.try_words(&Vec::from_iter(words.filter(|word| !is_optional(word))))
    }

    fn try_words(&self, words: &[&str]) -> Result<(), String> {
        match words {
            [] => Ok(()),
            ["export", setting] if setting.starts_with("RUSTFLAGS=") => Ok(()),
            [setting, rest @ ..] if setting.starts_with("SUREFOOT_") => {
                let name = setting.split('=').next().unwrap();
                require(SOURCES.contains(name), format!("nothing reads {name}"))?;
                self.try_words(rest)
            }
            ["./dev", "play", "web", ..] => dev_offers("play web"),
            ["./dev", "play", arguments @ ..]
            | ["cargo", "run", "--", arguments @ ..]
            | ["executor", arguments @ ..] => self.run_executor(arguments),
            ["cargo", "run"] => self.run_executor(&[]),
            ["cargo", "run" | "build", "-p", package, options @ ..] => cargo_has(package, options),
            ["./dev", "test", arguments @ ..] => tests_exist(arguments),
            // `tests/tests/bench.rs` runs these.
            ["./dev", "bench", ..] => dev_offers("\n  bench "),
            ["./dev", "ship", platform] => dev_offers(&format!("ship {platform}")),
            ["./dev", command, arguments @ ..] => {
                dev_offers(&format!("\n  {command} "))?;
                let mut options = arguments.iter().filter(|word| word.starts_with('-'));
                options.try_for_each(|option| dev_offers(option))
            }
            _ => Err("no test covers this command: teach `try_words` how to try it".into()),
        }
    }

    /// Tries a page's commands in order, and returns what went wrong.
    fn follow(&self, page: &Page) -> Vec<String> {
        for block in &page.blocks {
            if let Some(file) = block.value_of("file") {
                self.write(file, &block.code);
            }
        }
        let programs = ["./dev ", "cargo ", "executor "];
        let in_blocks = page.blocks.iter().flat_map(|block| {
            let is_shell = block.language() == "sh";
            let is_command =
                move |line: &&str| is_shell || programs.iter().any(|name| line.starts_with(name));
            block.code.lines().filter(is_command)
        });
        let spans = page.spans.iter().map(String::as_str);
        let lines =
            in_blocks.chain(spans.filter(|span| programs.iter().any(|name| span.contains(name))));
        let fault_of = |line| {
            let fault = self.try_command(line).err()?;
            Some(format!("{}: `{line}`: {fault}", page.path))
        };
        lines.filter_map(fault_of).collect()
    }
}

fn dev_offers(words: &str) -> Result<(), String> {
    let help = Command::new(root().join("dev")).arg("help").output();
    let help = printed(&help.unwrap());
    require(help.contains(words), "`./dev help` does not list it")
}

/// Whether the workspace has a package, with the features and the profile that are asked for.
fn cargo_has(package: &str, options: &[&str]) -> Result<(), String> {
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--no-deps", "--format-version=1"])
        .current_dir(root())
        .output()
        .unwrap();
    let workspace: Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut packages = workspace["packages"].as_array().unwrap().iter();
    let package = packages.find(|known| known["name"] == package);
    let features = &package.ok_or("no such package")?["features"];
    let mut options = options.iter().copied();
    while let Some(option) = options.next() {
        let is_known = match option {
            "--no-default-features" => true,
            "--features" => options.next().is_some_and(|name| features[name].is_array()),
            "--profile" => options
                .next()
                .is_some_and(|name| read("Cargo.toml").contains(&format!("[profile.{name}]"))),
            _ => false,
        };
        require(is_known, format!("{option} is not as the workspace has it"))?;
    }
    Ok(())
}

/// The tests that `./dev test` is asked for are among those that it runs anyway.
fn tests_exist(arguments: &[&str]) -> Result<(), String> {
    match arguments {
        [] | ["--", "--nocapture"] => Ok(()),
        [kind @ ("core" | "wasm" | "web"), rest @ ..] => {
            dev_offers(&format!("test {kind}")).and_then(|()| tests_exist(rest))
        }
        [filter, rest @ ..] => {
            let is_declared = |name| ["mod", "fn"].map(|kind| format!("{kind} {name}"));
            let exists = |name| is_declared(name).iter().any(|item| SOURCES.contains(item));
            require(filter.split("::").all(exists), "no test has that name")?;
            tests_exist(rest)
        }
    }
}

#[test]
fn every_command_in_the_manual_works() {
    let (project, pages) = (Project::new(), pages());
    let ours = pages.iter().filter(|page| !page.is_about_a_project());
    let faults: Vec<_> = ours.flat_map(|page| project.follow(page)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_wrong_or_unknown_command_is_a_fault() {
    let project = Project(tempfile::tempdir().unwrap());
    for line in [
        "cargo run -- check --no-such-option",
        "cargo run -- trial missing.toml --watch",
        "cargo run -p editor --features missing",
        "./dev fly",
        "./dev ship moon",
        "./dev new ../game --4d",
        "./dev test core no_such_test",
        "SUREFOOT_NO_SUCH_VARIABLE=1 ./dev test",
        "make install",
    ] {
        let page = Page::parse("page.md", &format!("```sh\n{line}\n```"));
        assert_eq!(project.follow(&page).len(), 1, "{line}");
    }
}
