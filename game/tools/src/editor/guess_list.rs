//! The window that lists what Make character guessed, beside the choices for the selected line.

use crate::import::Guess;
use fyrox::{
    core::pool::Handle,
    gui::{
        border::BorderBuilder,
        decorator::DecoratorBuilder,
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        list_view::{ListView, ListViewBuilder, ListViewMessage},
        message::{KeyCode, UiMessage},
        text::{Text, TextBuilder, TextMessage},
        text_box::{EmptyTextPlaceholder, TextBox, TextBoxBuilder, TextCommitMode},
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
        BuildContext, HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
    },
};
use fyroxed_base::Editor;

#[derive(Default)]
pub(super) struct GuessList {
    window: Handle<Window>,
    status: Handle<Text>,
    lines: SearchedList,
    choices: SearchedList,
    guesses: Vec<Guess>,
    selected: Option<&'static str>,
}

/// A list under a box, which shows only the rows that have the box's text in them.
#[derive(Default)]
struct SearchedList {
    search: Handle<TextBox>,
    list: Handle<ListView>,
    typed: String,
    /// What each row that is shown stands for.
    shown: Vec<String>,
}

impl SearchedList {
    fn new(hint: &str, column: usize, ctx: &mut BuildContext) -> Self {
        let cell = |row| {
            WidgetBuilder::new()
                .on_row(row)
                .on_column(column)
                .with_margin(Thickness::uniform(2.0))
        };
        Self {
            search: TextBoxBuilder::new(cell(0))
                .with_text_commit_mode(TextCommitMode::Immediate)
                .with_vertical_text_alignment(VerticalAlignment::Center)
                .with_empty_text_placeholder(EmptyTextPlaceholder::Text(hint))
                .build(ctx),
            list: ListViewBuilder::new(cell(1)).build(ctx),
            ..Self::default()
        }
    }

    /// Each row is what it stands for, and its cells.
    fn fill(&mut self, ui: &mut UserInterface, rows: Vec<(String, Vec<String>)>) {
        let wanted = self.typed.trim().to_lowercase();
        let is_found = |cells: &[String]| {
            cells
                .iter()
                .any(|cell| cell.to_lowercase().contains(&wanted))
        };
        let (shown, rows): (_, Vec<_>) = rows
            .into_iter()
            .filter(|(_, cells)| is_found(cells))
            .unzip();
        self.shown = shown;
        let items = rows
            .iter()
            .map(|cells| row(cells, &mut ui.build_ctx()))
            .collect();
        ui.send(self.list, ListViewMessage::Items(items));
    }

    /// Whether the message is that the box's text has changed.
    fn is_typed_in(&mut self, message: &UiMessage) -> bool {
        let Some(TextMessage::Text(text)) = message.data_from(self.search) else {
            return false;
        };
        std::mem::replace(&mut self.typed, text.clone()) != *text
    }

    fn clicked(&self, message: &UiMessage, ui: &UserInterface) -> Option<String> {
        let ListViewMessage::Selection(rows) = message.data_from(self.list)? else {
            return None;
        };
        let clicked = self.shown.get(*rows.first()?).cloned();
        // Left selected, the row would not answer a second click.
        ui.send(self.list, ListViewMessage::Selection(Vec::new()));
        clicked
    }

    fn clear_search(&mut self, ui: &UserInterface) {
        self.typed.clear();
        ui.send(self.search, TextMessage::Text(String::new()));
    }
}

/// The first cell is a mark, and the last takes the room that is left.
fn row(cells: &[String], ctx: &mut BuildContext) -> Handle<UiNode> {
    let text = |(column, cell): (usize, &String)| {
        let widget = WidgetBuilder::new()
            .on_column(column)
            .with_margin(Thickness::uniform(2.0));
        TextBuilder::new(widget)
            .with_wrap(WrapMode::Word)
            .with_text(cell)
            .build(ctx)
            .to_base()
    };
    let texts: Vec<_> = cells.iter().enumerate().map(text).collect();
    let widths = [16.0, 130.0, 150.0].into_iter().take(cells.len() - 1);
    let grid = GridBuilder::new(WidgetBuilder::new().with_children(texts))
        .add_row(Row::auto())
        .add_columns(
            widths
                .map(Column::strict)
                .chain([Column::stretch()])
                .collect(),
        )
        .build(ctx);
    DecoratorBuilder::new(BorderBuilder::new(WidgetBuilder::new().with_child(grid)))
        .build(ctx)
        .to_base()
}

impl GuessList {
    /// `name` is the window's in the editor's stored layout.
    pub fn add_to(editor: &mut Editor, name: &str, title: &str) -> Self {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let status = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(4.0)))
            .with_wrap(WrapMode::Word)
            .build(ctx);
        let lines = SearchedList::new("Search", 0, ctx);
        let choices = SearchedList::new("Search, or type and press Enter", 1, ctx);
        let lists = [&lines, &choices]
            .into_iter()
            .flat_map(|it| [it.search.to_base(), it.list.to_base()]);
        let lists = GridBuilder::new(WidgetBuilder::new().on_row(1).with_children(lists))
            .add_rows(vec![Row::strict(28.0), Row::stretch()])
            .add_columns(vec![Column::stretch(), Column::strict(230.0)])
            .build(ctx);
        let content = GridBuilder::new(WidgetBuilder::new().with_child(status).with_child(lists))
            .add_rows(vec![Row::auto(), Row::stretch()])
            .add_column(Column::stretch())
            .build(ctx);
        let window = WidgetBuilder::new()
            .with_name(name)
            .with_width(800.0)
            .with_height(320.0);
        let window = WindowBuilder::new(window)
            .with_title(WindowTitle::text(title))
            .with_content(content)
            .open(false)
            .build(ctx);
        Self {
            window,
            status,
            lines,
            choices,
            ..Self::default()
        }
    }

    /// With empty lists.
    pub fn open(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        self.selected = None;
        self.lines.clear_search(ui);
        self.show(ui, Vec::new());
        if !ui[self.window].visibility() {
            let alignment = WindowAlignment::Relative {
                relative_to: ui.root(),
                horizontal_alignment: HorizontalAlignment::Right,
                vertical_alignment: VerticalAlignment::Bottom,
                margin: Thickness::uniform(4.0),
            };
            let (modal, focus_content) = (false, false);
            ui.send(
                self.window,
                WindowMessage::Open {
                    alignment,
                    modal,
                    focus_content,
                },
            );
        }
    }

    pub fn say(&self, ui: &UserInterface, status: String) {
        ui.send(self.status, TextMessage::Text(status));
    }

    pub fn show(&mut self, ui: &mut UserInterface, guesses: Vec<Guess>) {
        self.guesses = guesses;
        self.choices.clear_search(ui);
        self.fill_lines(ui);
        self.fill_choices(ui);
    }

    /// Returns a line, and what the user has just chosen or typed for it.
    pub fn on_ui_message(
        &mut self,
        message: &UiMessage,
        ui: &mut UserInterface,
    ) -> Option<(Guess, String)> {
        if self.lines.is_typed_in(message) {
            self.fill_lines(ui);
        } else if self.choices.is_typed_in(message) {
            self.fill_choices(ui);
        } else if let Some(key) = self.lines.clicked(message, ui) {
            self.selected = self
                .guesses
                .iter()
                .map(|guess| guess.key)
                .find(|known| *known == key);
            self.show(ui, self.guesses.clone());
        }
        let is_entered = message.destination() == self.choices.search
            && matches!(
                message.data(),
                Some(WidgetMessage::KeyDown(
                    KeyCode::Enter | KeyCode::NumpadEnter
                ))
            );
        let entered = || match &self.choices.shown[..] {
            [only] => Some(only.clone()),
            _ => Some(self.choices.typed.trim().to_owned()),
        };
        let entered = (is_entered && !self.choices.typed.trim().is_empty())
            .then(entered)
            .flatten();
        let choice = self.choices.clicked(message, ui).or(entered)?;
        Some((self.selected_guess()?.clone(), choice))
    }

    fn selected_guess(&self) -> Option<&Guess> {
        self.guesses
            .iter()
            .find(|guess| Some(guess.key) == self.selected)
    }

    fn fill_lines(&mut self, ui: &mut UserInterface) {
        let rows = self.guesses.iter().map(|guess| {
            let cells = [
                mark(Some(guess.key) == self.selected),
                guess.key,
                &guess.value,
                &guess.reason,
            ];
            (guess.key.into(), cells.map(String::from).into())
        });
        self.lines.fill(ui, rows.collect());
    }

    fn fill_choices(&mut self, ui: &mut UserInterface) {
        let rows = self.selected_guess().into_iter().flat_map(|guess| {
            guess.options().map(|option| {
                let is_chosen = guess.value.split(", ").any(|chosen| chosen == option);
                (option.into(), vec![mark(is_chosen).into(), option.into()])
            })
        });
        self.choices.fill(ui, rows.collect());
    }
}

fn mark(is_marked: bool) -> &'static str {
    if is_marked {
        ">"
    } else {
        ""
    }
}
