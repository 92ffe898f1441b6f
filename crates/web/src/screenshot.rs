use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use deviate_screen::{Bounds, DriverError, Picture, WidgetId};
use serde_json::json;

use crate::browser::Browser;
use crate::frames::split;
use crate::protocol::Protocol;

impl<Own> Browser<Own>
where
    Self: Protocol,
{
    pub(crate) fn screenshot(&mut self, widget: Option<WidgetId>, secrets: &[String]) -> Result<Picture, DriverError> {
        let outline = match widget.map(|widget| self.bring_into_view(widget)).transpose() {
            Err(DriverError::Refused(_)) => None,
            outcome => outcome?,
        };
        let masked = if secrets.is_empty() { Vec::new() } else { self.contexts()? };
        let documents = self.documents;
        for &context in &masked {
            self.evaluate(context, "mask", json!([secrets]))?;
        }
        let picture = self.capture()?;
        for &context in &masked {
            self.evaluate(context, "unmask", json!([]))?;
        }
        // A page that came in meanwhile was never masked.
        let picture = picture.filter(|_| secrets.is_empty() || documents == self.documents);
        let jpeg = picture.and_then(|picture| STANDARD.decode(picture).ok());
        let jpeg = jpeg.ok_or(DriverError::Refused(deviate_screen::Refusal::Gone))?;
        Ok(Picture { jpeg, width: self.options.device.width, height: self.options.device.height, outline })
    }

    fn bring_into_view(&mut self, widget: WidgetId) -> Result<Bounds, DriverError> {
        let (context, node) = split(widget);
        let shown = self.attempt(context, "showBox", json!([node]))?;
        let [width, height] = ["width", "height"].map(|side| shown[side].as_f64().unwrap_or_default());
        let (left, top) = self.lift(context, shown, false)?;
        Ok(Bounds { left, top, width, height })
    }
}
