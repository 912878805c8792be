//! Changes to a project's Rust files. Each finds a line that the template wrote, and refuses if it is gone.

use crate::draft::Draft;

const BY_HAND: &str =
    "Restore the template's line, or follow docs/project.md to add Surefoot by hand";
const NEW_EVENT_LOOP: &str = "Some(EventLoop::new().unwrap())";

pub struct Source {
    lines: Vec<String>,
}

/// A line without its indent and its comment.
fn code_of(line: &str) -> &str {
    let is_outside_string = |at: &usize| line[..*at].matches('"').count().is_multiple_of(2);
    let comment = line
        .match_indices("//")
        .map(|(at, _)| at)
        .find(is_outside_string);
    line[..comment.unwrap_or(line.len())].trim()
}

impl Source {
    pub fn edit(
        draft: &mut Draft,
        path: &str,
        change: impl FnOnce(&mut Self) -> Result<(), String>,
    ) -> Result<(), String> {
        draft.edit(path, |text| {
            let lines = Vec::from_iter(text.lines().map(str::to_owned));
            let mut source = Self {
                lines: lines.clone(),
            };
            change(&mut source)?;
            if source.lines != lines {
                *text = source.lines.join("\n") + "\n";
            }
            Ok(())
        })
    }

    fn find_from(&self, first: usize, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
        let mut is_in_comment = false;
        let mut is_code = |code: &str| {
            is_in_comment |= code.starts_with("/*");
            let was_in_comment = is_in_comment;
            is_in_comment &= !code.contains("*/");
            !was_in_comment
        };
        let lines = self.lines.iter().map(|line| code_of(line)).enumerate();
        let mut lines = lines.filter(|(at, code)| is_code(code) && *at >= first);
        lines.find(|(_, code)| is_wanted(code)).map(|(at, _)| at)
    }

    fn find(&self, part: &str) -> Option<usize> {
        self.find_from(0, |code| code.contains(part))
    }

    fn require(&self, part: &str) -> Result<usize, String> {
        self.find(part)
            .ok_or_else(|| format!("no line has `{part}`. {BY_HAND}"))
    }

    /// A line in the place of `at`'s, or beside it, gets its indent.
    fn indented(&self, at: usize, code: &str) -> String {
        let line = &self.lines[at];
        line[..line.len() - line.trim_start().len()].to_owned() + code
    }

    /// The variable that a `constructor` is stored in, and the first and last lines of that statement.
    fn variable_made_by(&self, constructor: &str) -> Result<(String, usize, usize), String> {
        let made = |code: &str| {
            let (name, value) = code.strip_prefix("let mut ")?.split_once('=')?;
            value
                .trim()
                .starts_with(constructor)
                .then(|| name.trim().to_owned())
        };
        let found = self
            .find_from(0, |code| made(code).is_some())
            .and_then(|first| {
                let last = self.find_from(first, |code| code.ends_with(';'))?;
                Some((made(code_of(&self.lines[first]))?, first, last))
            });
        found.ok_or_else(|| format!("no line has `let mut ... = {constructor}`. {BY_HAND}"))
    }

    pub fn add_movement_plugin(&mut self, constructor: &str, method: &str) -> Result<(), String> {
        if self.find("MovementPlugin").is_none() {
            let (variable, first, last) = self.variable_made_by(constructor)?;
            let call = format!("{variable}.{method}(surefoot::MovementPlugin::default());");
            self.lines.insert(last + 1, self.indented(first, &call));
        }
        Ok(())
    }

    /// It goes beside each line that adds the game, since only a linked game can take part in a check.
    pub fn add_editor_plugin(&mut self) -> Result<(), String> {
        if self.find("surefoot_tools").is_some() {
            return Ok(());
        }
        let (editor, ..) = self.variable_made_by("Editor::new(")?;
        let game_in = |code: &str| {
            let game = code.split_once(".add_game_plugin(")?.1.strip_suffix(");")?;
            let function = game.strip_suffix("()").filter(|path| !path.contains('('));
            let make = function.map_or(format!("|| {game}"), str::to_owned);
            (!game.contains("MovementPlugin")).then_some(make)
        };
        let (linked, make) = (self.find_from(0, |code| game_in(code).is_some()))
            .and_then(|at| Some((at, game_in(code_of(&self.lines[at]))?)))
            .ok_or_else(|| format!("no line has `{editor}.add_game_plugin(...);`. {BY_HAND}"))?;
        let plugin = "surefoot_tools::EditorPlugin::default()";
        let added = [
            format!("let tools = {plugin};"),
            format!("{editor}.add_editor_plugin(tools.with_game_plugin({make}));"),
        ];
        let added = added.map(|code| self.indented(linked, &code));
        self.lines.splice(linked + 1..linked + 1, added);
        if let Some(loaded) = self.find(".add_dynamic_plugin") {
            let call = format!("{editor}.add_editor_plugin({plugin});");
            self.lines.insert(loaded, self.indented(loaded, &call));
        }
        Ok(())
    }

    /// The engine's own loader unloads code into which characters still point. `ending` follows the call.
    pub fn load_with_hot_plugin(&mut self, ending: &str) {
        let Some(at) = self.find(".add_dynamic_plugin(file_name,") else {
            return;
        };
        let receiver = code_of(&self.lines[at])
            .split('.')
            .next()
            .unwrap_or_default();
        let calls = [
            r#"let game = surefoot::HotPlugin::load("game_dylib").unwrap();"#.to_owned(),
            format!("{receiver}.add_dynamic_plugin_custom(game){ending};"),
        ];
        let calls = calls.map(|code| self.indented(at, &code));
        let names_file = |line: &&String| {
            let starts = ["let file_name =", "#[cfg(target_os ="];
            starts.iter().any(|start| code_of(line).starts_with(start))
        };
        let unused = self.lines[..at].iter().rev().take_while(names_file).count();
        self.lines.splice(at - unused..=at, calls);
    }

    /// A program and the library that it reloads must share one copy of Surefoot.
    pub fn link_library_under(&mut self, feature: &str) {
        if self.find("surefoot_dylib").is_some() {
            return;
        }
        let import = (self.lines.iter()).rposition(|line| line.starts_with("use "));
        let end = import.and_then(|at| self.find_from(at, |code| code.ends_with(';')));
        let at = end.map_or(self.lines.len(), |end| end + 1);
        let condition = format!("#[cfg(feature = \"{feature}\")]");
        self.lines
            .splice(at..at, [condition, "use surefoot_dylib as _;".into()]);
    }

    /// Turns `main` into a function that returns its executor, and adds a `main` that hands that over.
    pub fn call_command_line(&mut self, name: &str) -> Result<(), String> {
        if self.find("CommandLine::new").is_some() {
            return Ok(());
        }
        let (executor, ..) = self.variable_made_by("Executor::")?;
        let (main, event_loop) = (self.require("fn main() {")?, self.require(NEW_EVENT_LOOP)?);
        let run = self.require(&format!("{executor}.run()"))?;
        let after = self.find_from(run + 1, |code| !code.is_empty());
        let is_last = after.is_some_and(|at| self.lines[at].starts_with('}'));
        let returns = self.find_from(main, |code| code.starts_with("return"));
        let is_simple = code_of(&self.lines[run]).trim_end_matches(';')
            == format!("{executor}.run()")
            && (main..run).contains(&event_loop)
            && !self.lines[main..run]
                .iter()
                .any(|line| line.starts_with('}'))
            && returns.is_none_or(|at| at > run);
        if !is_last || !is_simple {
            return Err(format!(
                "`main` must always end with `{executor}.run()`. {BY_HAND}"
            ));
        }
        let signature = "fn make_executor(event_loop: Option<EventLoop<()>>) -> Executor {";
        self.lines[main] = self.lines[main].replace("fn main() {", signature);
        self.lines[event_loop] = self.lines[event_loop].replace(NEW_EVENT_LOOP, "event_loop");
        self.lines[run] = self.indented(run, &executor);
        self.lines.push(format!(
            r#"
#[cfg(feature = "tools")]
fn main() -> std::process::ExitCode {{
    surefoot_tools::CommandLine::new({name:?}, make_executor).run()
}}

#[cfg(not(feature = "tools"))]
fn main() {{
    // The engine loads from the working directory, and a player may start the game from anywhere.
    if let Ok(root) = surefoot::find_root("data/scene.rgs") {{
        std::env::set_current_dir(root).unwrap();
    }}
    make_executor({NEW_EVENT_LOOP}).run()
}}"#
        ));
        Ok(())
    }
}
