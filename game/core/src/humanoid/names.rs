//! The words in the names that artists give to bones, meshes and clips.

/// A name's words in lower case: `mixamorig:LeftToe_End01` has `mixamorig left toe end 01`.
pub fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut letters = name.chars().peekable();
    let mut last = ' ';
    while let Some(letter) = letters.next() {
        let before = std::mem::replace(&mut last, letter);
        if !letter.is_alphanumeric() {
            continue;
        }
        let is_before_small = letters.peek().is_some_and(|next| next.is_lowercase());
        let starts_word = !before.is_alphanumeric()
            || before.is_numeric() != letter.is_numeric()
            || letter.is_uppercase() && (before.is_lowercase() || is_before_small);
        match words.last_mut() {
            Some(word) if !starts_word => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
    }
    words
}

/// Whether one of a name's words is in a `list` with spaces between its own.
pub fn has_word(name: &str, list: &str) -> bool {
    let words = words(name);
    list.split(' ')
        .any(|one| words.iter().any(|word| word == one))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_end_at_marks_capitals_and_digits() {
        for (name, expected) in [
            ("mixamorig:LeftToe_End01", "mixamorig left toe end 01"),
            ("IKFoot.L", "ik foot l"),
            ("RUN FAST", "run fast"),
            ("1H_Sword", "1 h sword"),
        ] {
            assert_eq!(words(name).join(" "), expected);
        }
    }
}
