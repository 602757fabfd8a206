//! Text for a hover, built as Markdown and as plain text at once.

/// The same text in both forms.
#[derive(Clone, Debug, Default)]
pub struct RichText {
    /// Users' text in it stays text.
    pub markdown: String,
    /// For a client that shows no Markdown.
    pub plain: String,
}

impl RichText {
    fn push(&mut self, markdown: &str, plain: &str) -> &mut Self {
        let gap = if self.markdown.is_empty() { "" } else { "\n\n" };
        self.markdown.extend([gap, markdown]);
        self.plain.extend([gap, plain]);
        self
    }

    /// Adds a block of our own Markdown, whose only marks are `**` and backticks.
    pub(super) fn block(&mut self, markdown: &str) -> &mut Self {
        self.push(markdown, &markdown.replace(['*', '`'], ""))
    }

    /// Adds Markdown of our own that reads well as it stands.
    pub(super) fn page(&mut self, markdown: &str) -> &mut Self {
        self.push(markdown, markdown)
    }

    /// Adds a user's text, in a fence that nothing in it can close.
    pub(super) fn verbatim(&mut self, text: &str) -> &mut Self {
        let text = text.replace(|c: char| c.is_control() && c != '\n', " ");
        let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        self.push(&format!("{fence}text\n{text}\n{fence}"), &text)
    }
}
