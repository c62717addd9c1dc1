//! Receives the files that are dropped on the window under X11.
//!
//! miniquad accepts a drop only as plain paths, which most file managers do not offer, and it reads
//! each file whole. The XDND protocol lets a window name a proxy that takes its drops for it. This
//! is such a proxy, with a connection and a thread of its own, and it asks for a list of URIs.

use std::error::Error;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, PropMode, Window,
    WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::platform::x11::find_own_window;

const XDND_VERSION: u32 = 5;
/// A list of URIs is read up to this many 32-bit words, which is 64 KiB.
const MAX_LIST_WORDS: u32 = 1 << 14;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndAware,
        XdndProxy,
        XdndPosition,
        XdndStatus,
        XdndDrop,
        XdndFinished,
        XdndSelection,
        XdndActionCopy,
        uri_list: b"text/uri-list",
    }
}

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Starts to listen, and returns the drops as they come. If the proxy cannot be set up, none come,
/// and drops go to miniquad as they would have.
pub fn listen() -> Receiver<Vec<PathBuf>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || DropProxy::open().and_then(|proxy| proxy.run(&sender)).ok());
    receiver
}

struct DropProxy {
    connection: RustConnection,
    atoms: Atoms,
    game_window: Window,
    proxy_window: Window,
}

impl DropProxy {
    fn open() -> Result<Self> {
        let (connection, screen) = x11rb::connect(None)?;
        let atoms = Atoms::new(&connection)?.reply()?;
        let root = connection.setup().roots[screen].root;
        let game_window = find_own_window(&connection, root, atoms.XdndAware).ok_or("no window")?;

        let proxy_window = connection.generate_id()?;
        let class = WindowClass::INPUT_ONLY;
        connection.create_window(
            0,
            proxy_window,
            root,
            0,
            0,
            1,
            1,
            0,
            class,
            0,
            &Default::default(),
        )?;
        let (mode, aware) = (PropMode::REPLACE, atoms.XdndAware);
        connection.change_property32(mode, proxy_window, aware, AtomEnum::ATOM, &[XDND_VERSION])?;
        // The proxy names itself too, by which a sender knows that it is not left over from a
        // crash.
        for window in [proxy_window, game_window] {
            connection.change_property32(
                mode,
                window,
                atoms.XdndProxy,
                AtomEnum::WINDOW,
                &[proxy_window],
            )?;
        }
        Ok(Self { connection, atoms, game_window, proxy_window })
    }

    fn run(&self, drops: &Sender<Vec<PathBuf>>) -> Result<()> {
        const ACCEPTED: u32 = 1;
        let Self { connection, atoms, game_window, proxy_window } = self;
        let selection = atoms.XdndSelection;
        // This is the window that the files are being dragged from.
        let mut source = 0;
        loop {
            connection.flush()?;
            match connection.wait_for_event()? {
                Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                    [source, ..] = message.data.as_data32();
                    self.send(
                        source,
                        atoms.XdndStatus,
                        [*game_window, ACCEPTED, 0, 0, atoms.XdndActionCopy],
                    )?;
                }
                Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                    let [from, _, time, ..] = message.data.as_data32();
                    source = from;
                    connection.convert_selection(
                        *proxy_window,
                        selection,
                        atoms.uri_list,
                        selection,
                        time,
                    )?;
                }
                Event::SelectionNotify(_) => {
                    let list = connection.get_property(
                        true,
                        *proxy_window,
                        selection,
                        AtomEnum::ANY,
                        0,
                        MAX_LIST_WORDS,
                    )?;
                    drops.send(paths_in(&list.reply()?.value))?;
                    self.send(
                        source,
                        atoms.XdndFinished,
                        [*game_window, ACCEPTED, atoms.XdndActionCopy, 0, 0],
                    )?;
                }
                _ => {}
            }
        }
    }

    fn send(&self, window: Window, kind: Atom, data: [u32; 5]) -> Result<()> {
        let message = ClientMessageEvent::new(32, window, kind, data);
        self.connection.send_event(false, window, EventMask::NO_EVENT, message)?;
        Ok(())
    }
}

/// Returns the files in a `text/uri-list`. Comments and other kinds of address are left out.
fn paths_in(uri_list: &[u8]) -> Vec<PathBuf> {
    let path_of = |line: &[u8]| {
        let address = line.trim_ascii().strip_prefix(b"file:")?;
        // After two slashes comes the name of a machine, which is usually empty.
        let path = match address.strip_prefix(b"//") {
            Some(rest) => &rest[rest.iter().position(|byte| *byte == b'/')?..],
            None => address,
        };
        Some(OsString::from_vec(percent_encoding::percent_decode(path).collect()).into())
    };
    uri_list.split(|byte| matches!(byte, b'\n' | 0)).filter_map(path_of).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_writing_a_file_gives_its_path() {
        let list = b"# note\r\nfile:///a/My%20Song%C3%A9.mp3\r\n\
                     file://box/b.ogg\nfile:/c.wav\nftp://d/e\0";
        assert_eq!(paths_in(list), ["/a/My Songé.mp3", "/b.ogg", "/c.wav"].map(PathBuf::from));
    }
}
