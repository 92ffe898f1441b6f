#[test]
fn reads() {
    assert_eq!(deviate_meaning::concepts("Sign out"), ["sign-out"]);
}
