//! Calls into the injected script, in whichever frame a widget lives.

use deviate_screen::{DriverError, Refusal, WidgetId};
use serde_json::{Value, json};

use crate::browser::{Browser, text};
use crate::protocol::{Outcome, Point, Protocol};

/// A widget's frame, by its script context, and its number there.
pub(crate) fn split(widget: WidgetId) -> (u32, u32) {
    ((widget.0 >> 32) as u32, widget.0 as u32)
}

pub(crate) fn join(context: u32, node: u32) -> WidgetId {
    WidgetId(u64::from(context) << 32 | u64::from(node))
}

impl<Own> Browser<Own>
where
    Self: Protocol,
{
    /// Calls a function of `page/main.js`. There is no value if the page went away meanwhile.
    pub(crate) fn evaluate(
        &mut self,
        context: u32,
        function: &str,
        arguments: Value,
    ) -> Result<Option<Value>, DriverError> {
        let expression = format!("globalThis.__deviate?.{function}(...{arguments})");
        match self.run_script(context, &expression)? {
            Outcome::Gave(value) => Ok(Some(value)),
            Outcome::Gone => Ok(None),
            Outcome::Threw(thrown)
                if ["valid selector", "XPath", "legal expression"].iter().any(|it| thrown.contains(it)) =>
            {
                Err(DriverError::impossible("is not a valid selector"))
            }
            Outcome::Threw(thrown) => {
                let reason = thrown.trim_start_matches("RangeError: ");
                Err(DriverError::Broken(format!("could not read the page: {reason}")))
            }
        }
    }

    /// The same, for the functions that answer with a refusal when a widget can't take input.
    pub(crate) fn attempt(&mut self, context: u32, function: &str, arguments: Value) -> Result<Value, DriverError> {
        let answer = self.evaluate(context, function, arguments)?.unwrap_or_default();
        Err(DriverError::Refused(match answer["refusal"].as_str() {
            None if !answer.is_null() => return Ok(answer),
            Some("disabled") => Refusal::Disabled,
            Some("readOnly") => Refusal::ReadOnly,
            Some("covered") => Refusal::Covered(text(&answer["detail"])),
            Some("impossible") => Refusal::Impossible(text(&answer["detail"])),
            _ => Refusal::Gone,
        }))
    }

    /// The contexts of the tab in front, the main frame's first.
    pub(crate) fn contexts(&mut self) -> Result<Vec<u32>, DriverError> {
        let tab = self.tab()?;
        let embedded = tab.frames.values().filter(|frame| frame.parent.is_some()).filter_map(|frame| frame.context);
        Ok(tab.main_context().into_iter().chain(embedded).collect())
    }

    /// The `iframe` element that shows a context, if it is not the main one.
    pub(crate) fn owner(&mut self, context: u32) -> Result<Option<WidgetId>, DriverError> {
        let tab = self.tab()?;
        let Some((id, frame)) = tab.frames.iter().find(|(_, frame)| frame.context == Some(context)) else {
            return Ok(None);
        };
        let Some(outer) = frame.parent.as_ref().and_then(|parent| tab.frames.get(parent)?.context) else {
            return Ok(None);
        };
        if let Some(owner) = frame.owner {
            return Ok(Some(join(outer, owner)));
        }
        let id = id.clone();
        let owner = self.find_owner(&id, outer)?;
        if let Some(frame) = self.tab()?.frames.get_mut(&id) {
            frame.owner = owner;
        }
        Ok(owner.map(|owner| join(outer, owner)))
    }

    /// Turns a point in a frame into one in the tab. With `must_be_clear`, nothing may lie over the frame there.
    pub(crate) fn lift(
        &mut self,
        mut context: u32,
        mut point: Value,
        must_be_clear: bool,
    ) -> Result<Point, DriverError> {
        while let Some((outer, frame)) = self.owner(context)?.map(split) {
            point = self.attempt(outer, "throughFrame", json!([frame, point, must_be_clear]))?;
            context = outer;
        }
        point["x"].as_f64().zip(point["y"].as_f64()).ok_or(DriverError::Refused(Refusal::Gone))
    }
}
