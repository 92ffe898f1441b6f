/// Something that happened beside the screen. Drivers report these; judging them is not their job.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Signal {
    /// An uncaught exception or rejection.
    Exception {
        message: String,
        stack: String,
        /// The address of each script on the stack, the innermost first.
        scripts: Vec<String>,
        /// Names the code that threw, in a way that holds from run to run.
        site: String,
        /// The page was on its way out.
        leaving: bool,
    },
    ConsoleError(String),
    /// The program or its toolkit said that an assertion failed, or logged a critical error.
    Critical(String),
    /// The program ended, and not as it meant to.
    Died {
        how: String,
        /// The end of its standard error.
        last_words: String,
    },
    /// An answer with status 400 or above.
    ErrorStatus {
        method: String,
        url: String,
        status: u16,
        body: String,
        is_page: bool,
    },
    /// A request that got no answer.
    RequestFailed {
        method: String,
        url: String,
        reason: String,
        aborted: bool,
        is_page: bool,
    },
    /// A native alert, confirm or prompt opened and was answered.
    Dialog {
        asks: bool,
        text: String,
    },
    /// The page's script sent a request, or set a timer, that had to be waited for.
    Worked,
    /// This origin asked for a user name and password for the run's first page, and was not satisfied.
    Challenged(String),
    /// The app sent a file of this name.
    Download(String),
    /// A click opened the browser's file chooser, and no file was chosen.
    FileChooser,
    /// A tab asked this origin for a page, if only to be redirected.
    Visited(String),
    /// The [`crate::Fence`] stopped a visit or dismissed a dialog.
    Fenced,
}
