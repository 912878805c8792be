//! A character in a scene that is saved in play.

use super::{saved::SavedCharacter, Character, Contact};
use crate::{runtime::SavedValue, scene::handle_of};
use fyrox::core::visitor::prelude::*;

impl Character {
    fn record(&self) -> Option<Box<SavedCharacter>> {
        let loaded = self.loaded.value.as_ref();
        if !self.has_started && loaded.is_none() {
            return None;
        }
        let (seen_at, animator) = match &self.binding {
            Some(binding) => (
                Some(binding.seen_at),
                binding.animator.as_ref().map(|animator| animator.record()),
            ),
            None => loaded.map_or((None, None), |loaded| {
                (loaded.seen_at, loaded.animator.clone())
            }),
        };
        let sides = self.collisions;
        Some(Box::new(SavedCharacter {
            state: self.save(),
            intent: self.intent,
            touches: [sides.above, sides.below, sides.left, sides.right],
            touches_front_and_back: [sides.front, sides.back],
            contacts: self.contacts.iter().map(Contact::record).collect(),
            shifted: self.shifted,
            shift: self.requests.shift,
            level: self.requests.level,
            seen_at,
            animator,
            limp_model: self.limp_model.clone(),
        }))
    }

    /// At once, so that other scripts read it rightly before its first update.
    fn take_up(&mut self, record: SavedCharacter) {
        self.restore(record.state);
        (self.intent, self.shifted) = (record.intent, record.shifted);
        self.limp_model = record.limp_model;
        self.shift_level(handle_of(record.level), record.shift);
        let sides = &mut self.collisions;
        [sides.above, sides.below, sides.left, sides.right] = record.touches;
        [sides.front, sides.back] = record.touches_front_and_back;
        self.contacts = record
            .contacts
            .into_iter()
            .map(Contact::from_record)
            .collect();
    }
}

impl Visit for Character {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        self.model_yaw.visit("ModelYaw", &mut region)?;
        // Only a character that has been turned has one.
        let mut child_tilt =
            SavedValue::from(Some(self.child_tilt).filter(|child_tilt| !child_tilt.is_none()));
        child_tilt.visit("Worn", &mut region)?;
        self.child_tilt = child_tilt.value.unwrap_or_default();
        let mut fit = SavedValue::from(self.collider_fit.take());
        fit.visit("ColliderFit", &mut region)?;
        self.collider_fit = fit.value.take();
        if let Some(record) = self.record().filter(|_| !region.is_reading()) {
            return SavedValue::from(Some(record)).visit("Play", &mut region);
        }
        self.loaded.visit("Play", &mut region)?;
        self.loaded.share_damage_of(&child_tilt);
        self.loaded.share_damage_of(&fit);
        if let Some(record) = self.loaded.value.clone() {
            self.take_up(*record);
        }
        Ok(())
    }
}
