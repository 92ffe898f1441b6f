use deviate_meaning::{concepts, words};

#[test]
fn identifiers_are_split() {
    for (text, expected) in [
        ("txtFirstname2", "txt first name 2"),
        ("billing_postal-code", "billing postal code"),
        ("parseHTMLPage", "parse html page"),
        ("Saved URLs", "saved urls"),
        ("addtocart", "add to cart"),
        ("signin", "sign in"),
        ("Größe ändern", "grosse andern"),
        ("Don’t save", "do not save"),
        ("保存する", "保 存 する"),
        ("Сохранить", "сохранить"),
        ("  …  ", ""),
    ] {
        assert_eq!(words(text).join(" "), expected);
    }
}

#[test]
fn ordinary_words_stay_whole() {
    for word in ["notebook", "capacity", "password", "checkout", "teapot", "passport", "bookshop"] {
        assert_eq!(words(word), [word]);
    }
}

#[test]
fn a_long_text_keeps_its_last_word() {
    let words = words(&("many words ".repeat(5_000) + "teapot"));
    assert_eq!((words.len(), words[10_000].as_str()), (10_001, "teapot"));
}

#[test]
fn the_longest_phrase_wins() {
    for (text, expected) in [
        ("Sign out", "sign-out"),
        ("Save draft", "draft"),
        ("Save page", "save page"),
        ("Create an account", "register"),
        ("Edit email address", "email edit"),
        ("Continue shopping", "keep-shopping"),
        ("Add to your basket", "add-to-cart"),
        ("Toggle navigation", "menu"),
        ("Changes saved", "edit success"),
        ("That couldn't be", "failure"),
        ("×", "close"),
        ("Zur Kasse", "checkout"),
        ("Se déconnecter", "sign-out"),
        ("Contraseña", "password"),
        ("Blue teapot", ""),
    ] {
        assert_eq!(concepts(text).join(" "), expected, "{text}");
    }
}
