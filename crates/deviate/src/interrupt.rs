//! The request to stop.

use std::sync::OnceLock;

use deviate_screen::Interrupt;

use crate::console;

/// Raised by Ctrl-C or SIGTERM. The process then ends by returning, because only that closes the browsers.
pub fn interrupt() -> Interrupt {
    static INTERRUPT: OnceLock<Interrupt> = OnceLock::new();
    let install = || {
        let interrupt = Interrupt::default();
        let raised = interrupt.clone();
        if let Err(error) = ctrlc::set_handler(move || raised.raise()) {
            console::tell(&format!("warning: Ctrl-C will end Deviate without a report: {error}"));
        }
        interrupt
    };
    INTERRUPT.get_or_init(install).clone()
}
