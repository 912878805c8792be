//! What a file says of its own space. A converted model keeps that space, so that a scene's and a
//! prefab's corrections mean the same for both, and carries these in its `extras`.

use serde_json::json;
use std::path::Path;
use surefoot::internal::Document;

#[derive(Clone, Default)]
pub(in crate::import) struct Stated {
    pub metres_per_unit: Option<f64>,
    /// Such as `+Z`.
    pub up: Option<String>,
}

impl Stated {
    pub fn of(document: &Document) -> Self {
        let extras = &document.json["asset"]["extras"];
        let metres = extras["metresPerUnit"].as_f64();
        Self {
            metres_per_unit: metres.filter(|metres| (1e-6..=1e4).contains(metres)),
            up: extras["upAxis"].as_str().map(String::from),
        }
    }

    /// `source` is the name of the file that the document was made of.
    pub(super) fn put(&self, document: &mut Document, source: &Path) {
        let extras = &mut document.json["asset"]["extras"];
        if !extras.is_object() {
            *extras = json!({});
        }
        extras["convertedFrom"] = json!(source.to_string_lossy());
        if let Some(metres) = self.metres_per_unit {
            extras["metresPerUnit"] = json!(metres);
        }
        if let Some(up) = &self.up {
            extras["upAxis"] = json!(up);
        }
    }
}
