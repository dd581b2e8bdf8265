//! Findings about a submission. They are data until they are shown, so no logic and no cache depends on wording.

use serde::{Deserialize, Serialize};

use crate::messages::{Argument, Message, message};

/// Its name in JSON is stable. Its message is `hint-NAME` in the catalogue, with `-` for `_`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    // The problem's own words.
    KnownMistake,
    ProblemHint,
    CheckerMessage,
    TotalByRules,
    // Whitespace that was forgiven.
    ForgivenTrailingSpaces,
    ForgivenEmptyLines,
    ForgivenCrlf,
    ForgivenFinalNewline,
    // The output.
    NoOutput,
    WrongStream,
    NulBytes,
    TerminalCodes,
    Prompt,
    ExtraLines,
    MissingLines,
    LetterCase,
    SplitOrJoined,
    TrailingSpaces,
    MissingSpaces,
    EmptyLines,
    Alignment,
    LineBreaks,
    LineEnds,
    // How it ends.
    ExitCode,
    ReadsPastStop,
    KeepsWaiting,
    ScanfTrailingSpace,
    NotFlushed,
    // The source.
    CompileError,
    NoMain,
    PastedCharacter,
    Python2,
    NewerVersion,
    SeveralScanners,
    NoConsole,
    MissingLibrary,
    MissingDefinition,
    MissingReturn,
    Freopen,
    Gets,
    WindowsHeader,
    WindowsConsole,
    WindowsPause,
    WindowsScanf,
    WindowsFunction,
    WindowsInt64,
    VoidMain,
    // The checks of a problem.
    Warning,
    Forbidden,
    Required,
    // Memory and undefined behaviour.
    Leak,
    IndexOutOfBounds,
    DivisionByZero,
    NullPointer,
    IntegerOverflow,
    BadShift,
    BadArraySize,
    StackOverflow,
    LocalArrayOverflow,
    GlobalArrayOverflow,
    HeapOverflow,
    UseAfterFree,
    UseAfterScope,
    DoubleFree,
    BadFree,
    MismatchedFree,
    BadCopy,
    BadAddress,
    Abort,
    UninitialisedResult,
    UninitialisedRead,
    /// A kind that a later release added.
    #[serde(other)]
    Other,
}

impl Kind {
    pub fn name(self) -> String {
        serde_json::to_value(self).ok().and_then(|name| name.as_str().map(String::from)).unwrap_or_default()
    }
}

/// A line of a student's file, named as it was handed in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub file: String,
    pub line: usize,
    #[serde(rename = "source")]
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Span>,
    /// A unified diff of the files as they were handed in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
    message: Message,
    /// A further sentence about one case. It is dropped where that case is hidden.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub example: Option<Message>,
}

impl Diagnostic {
    pub fn new(kind: Kind) -> Self {
        let message = Message::new(format!("hint-{}", kind.name().replace('_', "-")));
        Self { kind, at: None, fix: None, message, example: None }
    }

    pub fn with(self, name: &'static str, value: impl Into<Argument>) -> Self {
        Self { message: self.message.with(name, value), ..self }
    }

    pub fn at(self, at: Option<Span>) -> Self {
        Self { at, ..self }
    }

    pub fn for_example(self, example: Message) -> Self {
        Self { example: Some(example), ..self }
    }

    pub fn worded(&self) -> Finding {
        let place = match &self.at {
            Some(at) => message!("at-line", file = &at.file, line = at.line),
            None => message!("somewhere"),
        };
        let sentences = [self.message.clone().with("place", place)].into_iter().chain(self.example.clone());
        let message = sentences.map(|sentence| sentence.to_string()).collect::<Vec<_>>().join(" ");
        Finding { kind: self.kind, message, at: self.at.clone(), fix: self.fix.clone() }
    }
}

/// A diagnostic in words, as the results hold it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: Kind,
    pub message: String,
    #[serde(flatten)]
    pub at: Option<Span>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
}
