//! Gathers the files of a blueprint's modules, to be sent with it.

use std::collections::BTreeMap;
use std::path::Path;

use keelson_model::limits::BODY_BYTES;
use keelson_planner::limits::MODULE_FILES;
use serde_json::{Map, Value, json};

use crate::failure::Failure;
use crate::source::{Source, is_stdin};

impl Source {
    /// Reads a blueprint file, and every module file that it leads to.
    pub fn with_modules(path: &Path) -> Result<Self, Failure> {
        let blueprint = Self::read(path)?;
        let folder = path.parent().filter(|_| !is_stdin(path)).unwrap_or(Path::new(""));
        let (mut modules, mut bytes) = (BTreeMap::new(), blueprint.text.len());
        let mut pending = vec![(String::new(), blueprint.clone())];
        while let Some((own_path, source)) = pending.pop() {
            for mention in source.document()?.module_files(&own_path) {
                if modules.contains_key(&mention.name) {
                    continue;
                }
                let refuse =
                    |message: String| Failure::faults(&source, vec![mention.fault(message)]);
                let module = Self::read(&folder.join(&mention.name)).map_err(|failure| {
                    // A fault inside the file is shown there, and any other where it is named.
                    if failure.file.is_some() { failure } else { refuse(failure.problem.message) }
                })?;
                bytes += module.text.len();
                if modules.len() == MODULE_FILES || bytes > BODY_BYTES {
                    let most = BODY_BYTES >> 20;
                    return Err(refuse(format!(
                        "a blueprint can have {MODULE_FILES} module files, and {most} MiB in all"
                    )));
                }
                pending.push((mention.name.clone(), module.clone()));
                modules.insert(mention.name, module);
            }
        }
        Ok(Self { modules, ..blueprint })
    }

    /// The definition as the API takes it.
    pub fn definition(&self) -> Value {
        if self.modules.is_empty() {
            return Value::from(&*self.text);
        }
        let text = |(path, module): (&String, &Self)| (path.clone(), Value::from(&*module.text));
        json!({"source": &*self.text, "files": self.modules.iter().map(text).collect::<Map<_, _>>()})
    }

    /// The file that a fault at `pointer` is in, and the pointer within that file.
    pub fn file_at<'a>(&self, pointer: &'a str) -> (&Self, &'a str) {
        let inside = |(path, module)| {
            let path: &String = path;
            let rest = pointer.strip_prefix(&keelson_planner::document::file_pointer(path))?;
            (rest.is_empty() || rest.starts_with('/')).then_some((module, rest))
        };
        self.modules.iter().find_map(inside).unwrap_or((self, pointer))
    }
}
