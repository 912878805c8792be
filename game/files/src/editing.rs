//! Changes a TOML file that people edit too, and keeps their comments.

use toml_edit::{Array, DocumentMut, Item, RawString, TableLike, Value};

/// Makes in `file` the changes that lead from `old` to `new`. Its comments, its order and its other
/// keys stay. The comments of what is removed go to the end of the file.
pub fn carry_over(old: &DocumentMut, new: &DocumentMut, file: &mut DocumentMut) {
    let mut orphans = String::new();
    change_table(
        old.as_table(),
        new.as_table(),
        file.as_table_mut(),
        &mut orphans,
    );
    let mut end = text_of(Some(file.trailing())).to_owned();
    for comment in orphans.lines().filter(|line| line.contains('#')) {
        if !end.is_empty() && !end.ends_with('\n') {
            end.push('\n');
        }
        end += comment.trim();
        end.push('\n');
    }
    file.set_trailing(end);
}

fn change_table(
    old: &dyn TableLike,
    new: &dyn TableLike,
    file: &mut dyn TableLike,
    orphans: &mut String,
) {
    for (key, _) in old.iter().filter(|(key, _)| !new.contains_key(key)) {
        if let Some((key, item)) = file.get_key_value(key) {
            *orphans += text_of(key.leaf_decor().prefix());
            item.as_value()
                .into_iter()
                .for_each(|value| save_comments(value, orphans));
        }
        file.remove(key);
    }
    for (key, item) in new.iter() {
        let before = old.get(key);
        if let Some((old, new)) = before
            .and_then(Item::as_table_like)
            .zip(item.as_table_like())
        {
            let is_new = !file.contains_key(key);
            if is_new {
                file.insert(key, toml_edit::table());
            }
            if let Some(inner) = file.get_mut(key).and_then(Item::as_table_like_mut) {
                change_table(old, new, inner, orphans);
                if is_new && inner.is_empty() {
                    file.remove(key);
                }
            }
        } else if before.map(Item::to_string) != Some(item.to_string()) {
            match (
                file.get_mut(key).and_then(Item::as_value_mut),
                item.as_value(),
            ) {
                (Some(stored), Some(value)) => change_value(stored, value, orphans),
                _ => drop(file.insert(key, item.clone())),
            }
        }
    }
}

fn change_value(stored: &mut Value, value: &Value, orphans: &mut String) {
    if let Some((stored, list)) = stored.as_array_mut().zip(value.as_array()) {
        if stored.to_string().contains('\n') {
            return change_lines(stored, list, orphans);
        }
    }
    let comments = stored.decor().clone();
    *stored = value.clone();
    *stored.decor_mut() = comments;
}

/// For a list that is laid out over several lines, which may have comments between them.
fn change_lines(stored: &mut Array, list: &Array, orphans: &mut String) {
    let mut unused: Vec<_> = stored.iter().cloned().collect();
    stored.clear();
    for value in list {
        let is_same = |old: &Value| old.is_str() && old.as_str() == value.as_str();
        stored.push_formatted(match unused.iter().position(is_same) {
            Some(index) => unused.remove(index),
            None => value.clone().decorated("\n    ", ""),
        });
    }
    unused
        .iter()
        .for_each(|value| save_comments(value, orphans));
}

fn save_comments(value: &Value, orphans: &mut String) {
    *orphans += text_of(value.decor().prefix());
    if let Some(list) = value.as_array() {
        list.iter().for_each(|value| save_comments(value, orphans));
        *orphans += text_of(Some(list.trailing()));
    }
    *orphans += text_of(value.decor().suffix());
    orphans.push('\n');
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}
