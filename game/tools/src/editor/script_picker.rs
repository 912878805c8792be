//! A sorted list of scripts that scrolls and can be searched. It opens in place of the inspector's
//! own, which runs off the screen.

use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        dropdown_list::{DropdownList, DropdownListMessage},
        grid::{Column, GridBuilder, Row},
        list_view::{ListView, ListViewBuilder, ListViewMessage},
        message::{KeyCode, UiMessage},
        popup::{Placement, Popup, PopupBuilder, PopupMessage},
        text::TextMessage,
        text_box::{TextBox, TextBoxBuilder, TextCommitMode},
        utils::make_dropdown_list_option,
        widget::{WidgetBuilder, WidgetMessage},
        Thickness, UiNode, UserInterface, VerticalAlignment,
    },
};
use fyroxed_base::Editor;

const NO_SCRIPT: &str = "<No Script>";

#[derive(Default)]
pub(super) struct ScriptPicker {
    popup: Handle<Popup>,
    search: Handle<TextBox>,
    list: Handle<ListView>,
    /// It gets the keys back, or the closed search box would take the editor's shortcuts.
    scene_view: Handle<UiNode>,
    /// The inspector's list that this stands in for.
    dropdown: Handle<UiNode>,
    /// The name of each of its items.
    names: Vec<String>,
    /// The item of each row that is shown.
    shown: Vec<usize>,
}

impl ScriptPicker {
    pub fn add_to(editor: &mut Editor) -> Self {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let search = WidgetBuilder::new().with_margin(Thickness::uniform(2.0));
        let search = TextBoxBuilder::new(search)
            .with_text_commit_mode(TextCommitMode::Immediate)
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(ctx);
        let list = ListViewBuilder::new(WidgetBuilder::new().on_row(1)).build(ctx);
        let rows = WidgetBuilder::new().with_width(240.0).with_height(360.0);
        let content = GridBuilder::new(rows.with_child(search).with_child(list))
            .add_rows(vec![Row::strict(28.0), Row::stretch()])
            .add_column(Column::stretch())
            .build(ctx);
        let popup = PopupBuilder::new(WidgetBuilder::new()).with_content(content);
        Self {
            popup: popup.build(ctx),
            scene_view: editor.scene_viewer.frame().to_base(),
            search,
            list,
            ..Self::default()
        }
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) {
        let scripts = editor.engine.serialization_context.clone();
        let ui = editor.engine.user_interfaces.first_mut();
        let widget = message.destination();
        if let Some(DropdownListMessage::Open) = message.data_from(widget) {
            if let Some(ids) = script_ids(ui, widget) {
                let scripts = scripts.script_constructors.map();
                let name = |id| scripts.get(id).map_or(NO_SCRIPT, |script| &script.name);
                self.names = ids.iter().map(|id| name(id).to_owned()).collect();
                self.open(widget, ui);
            }
        } else if let Some(PopupMessage::Close) = message.data_for(self.popup) {
            ui.send(self.scene_view, WidgetMessage::Focus);
        } else if let Some(TextMessage::Text(search)) = message.data_from(self.search) {
            self.show(search, ui);
        } else if let Some(ListViewMessage::Selection(rows)) = message.data_from(self.list) {
            rows.iter().for_each(|row| self.choose(*row, ui));
        } else if let Some(WidgetMessage::KeyDown(KeyCode::Enter)) = message.data() {
            if widget == self.search {
                self.choose(0, ui);
            }
        }
    }

    fn open(&mut self, dropdown: Handle<UiNode>, ui: &mut UserInterface) {
        self.dropdown = dropdown;
        ui.send(dropdown, DropdownListMessage::Close);
        ui.send(self.search, TextMessage::Text(String::new()));
        self.show("", ui);
        let placement = Placement::LeftBottom(dropdown);
        ui.send(self.popup, PopupMessage::Placement(placement));
        ui.send(self.popup, PopupMessage::Open);
    }

    fn show(&mut self, search: &str, ui: &mut UserInterface) {
        self.shown = matches_of(&self.names, search);
        let ctx = &mut ui.build_ctx();
        let rows = self.shown.iter();
        let rows = rows.map(|item| make_dropdown_list_option(ctx, &self.names[*item]));
        let rows = rows.collect();
        ui.send(self.list, ListViewMessage::Selection(Vec::new()));
        ui.send(self.list, ListViewMessage::Items(rows));
    }

    fn choose(&self, row: usize, ui: &UserInterface) {
        if let Some(&item) = self.shown.get(row) {
            ui.send(self.popup, PopupMessage::Close);
            ui.send(self.dropdown, DropdownListMessage::Selection(Some(item)));
        }
    }

    /// The inspector's list takes the keys back as it closes, which is after this has opened.
    pub fn update(&self, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        if *ui[self.popup].is_open && !ui[self.search].has_focus {
            ui.send(self.search, WidgetMessage::Focus);
        }
    }
}

/// The type of each item's script, if a widget is the inspector's list of scripts.
fn script_ids(ui: &UserInterface, widget: Handle<UiNode>) -> Option<Vec<Uuid>> {
    let items = &ui.try_get_of_type::<DropdownList>(widget).ok()?.items;
    let id_of = |item: &Handle<UiNode>| {
        let item = ui.try_get_node(*item).ok()?;
        Some(item.user_data_cloned::<(Uuid, Option<String>)>()?.0)
    };
    let ids: Vec<_> = items.iter().map(id_of).collect::<Option<_>>()?;
    (!ids.is_empty()).then_some(ids)
}

/// The places of the names that hold `search`, in any letter case. Those that start with it come first.
pub(super) fn matches_of(names: &[String], search: &str) -> Vec<usize> {
    let search = search.to_lowercase().replace(' ', "");
    let names = names
        .iter()
        .map(|name| name.to_lowercase().replace(' ', ""));
    let mut found: Vec<_> = names
        .enumerate()
        .filter_map(|(item, name)| Some((name.find(&search)? > 0, name, item)))
        .collect();
    found.sort();
    found.into_iter().map(|(.., item)| item).collect()
}
