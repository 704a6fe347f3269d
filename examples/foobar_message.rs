//! Decodes the message that Foobar shows after its last level: base64, then XOR with your user name.
//!
//! `cargo run --example foobar_message -- NAME MESSAGE`

use std::{env, process::ExitCode};

use base64::{Engine, prelude::BASE64_STANDARD};

fn decode(name: &str, message: &str) -> Result<String, String> {
    if name.is_empty() {
        return Err("the user name is empty".into());
    }
    // Foobar breaks the message over several lines.
    let base64: String = message.split_whitespace().collect();
    let bytes = BASE64_STANDARD
        .decode(base64)
        .map_err(|error| format!("the message is not base64: {error}"))?;
    let plain = bytes.iter().zip(name.bytes().cycle()).map(|(byte, key)| byte ^ key).collect();
    let is_readable = |text: &String| text.chars().all(|c| c.is_whitespace() || !c.is_control());
    String::from_utf8(plain)
        .ok()
        .filter(is_readable)
        .ok_or("the result is not text: check the user name".into())
}

fn main() -> ExitCode {
    let args: Vec<String> =
        env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned()).collect();
    let decoded = match &args[..] {
        [name, message @ ..] if !message.is_empty() => decode(name, &message.concat()),
        _ => Err("usage: foobar_message NAME MESSAGE".into()),
    };
    match decoded {
        Ok(text) => {
            println!("{text}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

#[test]
fn decodes_or_says_why_not() {
    assert_eq!(decode("key", "HAAVB0Ud\n BAsc").unwrap(), "well done");
    assert!(decode("", "HAAV").unwrap_err().contains("name is empty"));
    assert!(decode("key", "HA!V").unwrap_err().contains("not base64"));
    assert!(decode("\x1c", "HAAV").unwrap_err().contains("check the user name"));
}
