//! The options in force, and the few that a page may set in `deviate.toml`. None of those is a shell command.

use std::path::Path;

use deviate_play::is_loopback;
use toml_edit::{Array, DocumentMut, Item, Value};

use super::Visit;
use super::folder::{self, Folder};
use crate::arguments::{Command, ExploreArguments, TransferArguments, TypedOptions, USUAL_CONFIG};
use crate::input::{Source, address, for_worker};
use crate::saving;
use crate::status::Failure;

pub struct Settings {
    pub explore: Box<ExploreArguments>,
    pub transfer: Box<TransferArguments>,
    pub out: String,
    /// The file of options, which need not be there.
    pub file: String,
    is_address_typed: bool,
}

/// Where an app is, as a page shows it.
pub struct Whereabouts {
    pub text: String,
    /// Whether one address in `deviate.toml` says all of it.
    pub is_editable: bool,
    /// A search must then be allowed.
    pub is_remote: bool,
}

impl Whereabouts {
    fn of(urls: &[String], command: Option<&String>, is_typed: bool) -> Self {
        let text = command.cloned().unwrap_or_else(|| urls.join(", "));
        let shown = address::hide_passwords(&text);
        let is_near = |url: &String| address::parse(&for_worker(url, 0)).is_ok_and(|url| is_loopback(&url));
        Self {
            is_editable: command.is_none() && urls.len() < 2 && shown == text && !is_typed,
            is_remote: !urls.iter().all(is_near),
            text: shown,
        }
    }
}

impl Settings {
    pub fn read(folder: &Folder, typed: &TypedOptions) -> Result<Self, Failure> {
        let explore = typed.read_for_explore()?;
        let file = folder.admit(explore.app.config.as_deref().unwrap_or(USUAL_CONFIG.as_ref()))?;
        let Command::Transfer(transfer) = typed.read(&["transfer"], &["any.flow", "--output=other.flow"])? else {
            unreachable!("the first word picks the command")
        };
        let out = folder.admit(&explore.runner.out).ok().filter(|out| !out.is_empty()).ok_or_else(|| {
            let message =
                format!("the workbench keeps to its folder, and {} is not in it", explore.runner.out.display());
            Failure::bad_input(message, "give --out a folder inside this one")
        })?;
        Ok(Self { explore, transfer, out, file, is_address_typed: typed.has("url") })
    }

    pub fn is_program(&self) -> bool {
        self.explore.app.program.command.is_some()
    }

    pub fn app(&self) -> Whereabouts {
        Whereabouts::of(&self.explore.app.urls, self.explore.app.program.command.as_ref(), self.is_address_typed)
    }

    pub fn target(&self) -> Whereabouts {
        Whereabouts::of(&self.transfer.to, self.transfer.to_app.as_ref(), false)
    }

    pub fn set_address(&self, visit: &Visit) -> Result<(), Failure> {
        let address = self.new_address(visit, &self.app(), visit.fields.text("url"))?;
        address.map_or(Ok(()), |address| self.edit(|file| set(holder(file, "explore", "url"), address.into())))
    }

    pub fn set_target(&self, visit: &Visit) -> Result<(), Failure> {
        let Some(typed) = visit.fields.get("to") else { return Ok(()) };
        let address = self.new_address(visit, &self.target(), typed)?;
        address.map_or(Ok(()), |address| self.edit(|file| set(&mut table(file, "transfer")["to"], address.into())))
    }

    /// `None` if it stays as it is. The form's `was` is the address that the page showed.
    fn new_address(&self, visit: &Visit, old: &Whereabouts, typed: &str) -> Result<Option<String>, Failure> {
        let typed = typed.trim();
        address::check_for_file(typed)?;
        if typed == old.text {
            return Ok(None);
        } else if !old.is_editable || visit.fields.text("was") != old.text {
            let message = format!("the address is now {}, as set outside this page", old.text);
            return Err(Failure::bad_input(message, "send it again to replace that, or reload the page"));
        }
        // Between desktop programs, a target with no scheme would be run as a command.
        let has_scheme = typed.starts_with("http://") || typed.starts_with("https://");
        Ok(Some(if has_scheme {
            typed.to_owned()
        } else {
            format!("http://{}", typed.split("://").last().unwrap_or(typed))
        }))
    }

    pub fn set_ignored(&self, entry: &str, is_ignored: bool) -> Result<(), Failure> {
        if entry.trim().is_empty() {
            return Err(Failure::bad_input("a blank entry would match every finding", "reload the page"));
        }
        self.edit(|file| {
            let remove =
                |list: Option<&mut Item>| list.map(|list| as_list(list).retain(|it| it.as_str() != Some(entry)));
            remove(file.get_mut("ignore").filter(|_| !is_ignored));
            let list = &mut table(file, "explore")["ignore"];
            remove(Some(list));
            as_list(list).extend(is_ignored.then_some(entry));
        })
    }

    /// Reads the file only now, so that whatever else has changed in it stays.
    fn edit(&self, edit: impl FnOnce(&mut DocumentMut)) -> Result<(), Failure> {
        let path = Path::new(&self.file);
        let old = if path.exists() { Source::read(path)?.text } else { "version = 1\n".to_owned() };
        let mut file: DocumentMut = old.parse().map_err(|error| Failure::bad_input(error, "mend the file first"))?;
        edit(&mut file);
        saving::replace_keeping_mark(path, &saving::with_line_ends_of(&old, &file.to_string()))
            .map_err(|error| folder::unwritable(&self.file, &error))
    }
}

fn table<'a>(file: &'a mut DocumentMut, name: &str) -> &'a mut Item {
    file.entry(name).or_insert_with(toml_edit::table)
}

/// A command's own table wins over the top of the file.
fn holder<'a>(file: &'a mut DocumentMut, command: &str, key: &str) -> &'a mut Item {
    if file.get(command).is_some_and(|own| own.get(key).is_some()) { &mut file[command][key] } else { &mut file[key] }
}

/// Keeps the comment after the old value.
fn set(item: &mut Item, mut value: Value) {
    item.as_value().inspect(|old| *value.decor_mut() = old.decor().clone());
    *item = Item::Value(value);
}

/// One entry may stand alone.
fn as_list(item: &mut Item) -> &mut Array {
    if !item.is_array() {
        set(item, Array::from_iter(item.as_str()).into());
    }
    item.as_array_mut().expect("it has just been made one")
}
