//! Who is who in the sheets of a run. When in doubt, two rows are two students, so that nobody gets another's marks.

use std::collections::{BTreeSet, HashMap};

use crate::workspace::plain;

/// How a row is signed. Either part may be empty.
pub(super) struct Signature {
    pub name: String,
    /// An email address or an id.
    pub account: String,
}

#[derive(Default)]
pub(crate) struct Register {
    /// Each student with an account, under that and each form of their name.
    by_signature: HashMap<(String, String), String>,
    /// The first student with each account, and whether they have given a name.
    by_account: HashMap<String, (String, bool)>,
    /// The first student with each name, and their account.
    by_name: HashMap<String, (String, String)>,
    /// The accounts that were given under different names.
    pub shared_accounts: BTreeSet<String>,
    /// The students whose name an earlier sheet has with another account.
    pub later_namesakes: BTreeSet<String>,
}

/// `Ann Lee` is also `annlee` and `Lee, Ann`.
fn forms(name: &str) -> [String; 2] {
    let name = plain(name);
    let mut words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let joined = words.concat();
    words.sort_unstable();
    [joined, words.concat()]
}

impl Register {
    /// What to call the student of each row of a sheet. `None` for a row that is not signed.
    pub(super) fn enrol(&mut self, rows: &[Signature]) -> Vec<Option<String>> {
        let mut accounts: HashMap<String, Option<String>> = HashMap::new();
        for Signature { name, account } in rows {
            let account = plain(account);
            accounts.entry(plain(name)).or_insert(Some(account.clone())).take_if(|first| *first != account);
        }
        let student = |row: &Signature| match (row.name.as_str(), row.account.as_str()) {
            ("", "") => None,
            (name, "") => Some(self.named(name, "")),
            (name, _) => Some(self.with_account(row, accounts[&plain(name)].is_none())),
        };
        rows.iter().map(student).collect()
    }

    fn named(&mut self, name: &str, account: &str) -> String {
        let (student, known) =
            self.by_name.entry(plain(name)).or_insert_with(|| (name.to_owned(), String::new()));
        if known.is_empty() {
            *known = plain(account);
        }
        if account.is_empty() || *known == plain(account) {
            return student.clone();
        }
        let namesake = format!("{name} ({account})");
        self.later_namesakes.insert(namesake.clone());
        namesake
    }

    fn with_account(&mut self, Signature { name, account }: &Signature, has_namesake: bool) -> String {
        let signatures = forms(name).map(|form| (plain(account), form));
        let first = self.by_account.get(&plain(account)).cloned();
        let student = match (signatures.iter().find_map(|signature| self.by_signature.get(signature)), &first)
        {
            (Some(known), _) => known.clone(),
            (None, Some((first, is_named))) if name.is_empty() || !is_named => first.clone(),
            _ if name.is_empty() => account.clone(),
            _ if has_namesake => format!("{name} ({account})"),
            _ => self.named(name, account),
        };
        let (first, is_named) = self.by_account.entry(plain(account)).or_insert((student.clone(), false));
        *is_named |= !name.is_empty();
        self.shared_accounts.extend((*first != student).then(|| account.clone()));
        self.by_signature.extend(signatures.map(|signature| (signature, student.clone())));
        student
    }
}
