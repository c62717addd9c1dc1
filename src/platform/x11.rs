//! Talks to the X11 server about the game's window, over a connection of its own.

use std::error::Error;

use x11rb::connection::Connection;
use x11rb::protocol::res::{ClientIdMask, ClientIdSpec, ConnectionExt as _};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, Window,
};
use x11rb::rust_connection::RustConnection;

/// A window manager puts a program's window inside no more than this many of its own.
const MAX_DEPTH: usize = 4;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndAware,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
    }
}

/// Asks the window manager for fullscreen, or for the window as it was before.
///
/// miniquad leaves fullscreen by hiding the window and showing it again at the screen's size, which
/// xfwm4 and Metacity take for a window that wants to be maximised.
pub fn set_fullscreen(is_fullscreen: bool) -> Result<(), Box<dyn Error>> {
    /// The request says with this that it comes from an ordinary program.
    const FROM_APPLICATION: u32 = 1;

    let (connection, screen) = x11rb::connect(None)?;
    let atoms = Atoms::new(&connection)?.reply()?;
    let root = connection.setup().roots[screen].root;
    let window = find_own_window(&connection, root, atoms.XdndAware).ok_or("no window")?;

    let request = [is_fullscreen.into(), atoms._NET_WM_STATE_FULLSCREEN, 0, FROM_APPLICATION, 0];
    let message = ClientMessageEvent::new(32, window, atoms._NET_WM_STATE, request);
    let listeners = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
    Ok(connection.send_event(false, root, listeners, message)?.check()?)
}

/// miniquad does not say which window is its own, so this looks for one that takes drops and that
/// belongs to this process. Any other window may vanish during the search, so errors are skipped.
pub fn find_own_window(
    connection: &RustConnection,
    root: Window,
    xdnd_aware: Atom,
) -> Option<Window> {
    let is_own = |window: Window| {
        let aware = connection.get_property(false, window, xdnd_aware, AtomEnum::ANY, 0, 1).ok()?;
        aware.reply().ok()?.value32()?.next()?;
        // The proxy that takes the game's drops is this process's too, but it has no pixels.
        connection.get_geometry(window).ok()?.reply().ok().filter(|it| it.depth > 0)?;
        let owner = [ClientIdSpec { client: window, mask: ClientIdMask::LOCAL_CLIENT_PID }];
        let owners = connection.res_query_client_ids(&owner).ok()?.reply().ok()?;
        (owners.ids.first()?.value == [std::process::id()]).then_some(window)
    };
    let children =
        |window: Window| Some(connection.query_tree(window).ok()?.reply().ok()?.children);
    let mut windows = vec![root];
    (0..MAX_DEPTH).find_map(|_| {
        windows = windows.iter().copied().filter_map(children).flatten().collect();
        windows.iter().copied().find_map(is_own)
    })
}
