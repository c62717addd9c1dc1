//! Does what other programs do to a window on X11, and what Debian 12's xdotool cannot: ask it to
//! close, and drop a file on it.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::*;
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

/// A point that is inside any test's window, as an x and a y of 16 bits each.
const DROP_POSITION: u32 = 150 << 16 | 150;

pub struct X11Client(RustConnection);

impl X11Client {
    /// `display_name` is a name such as ":1".
    pub fn connect(display_name: &str) -> Self {
        Self(x11rb::connect(Some(display_name)).unwrap().0)
    }

    fn atom(&self, name: &str) -> Atom {
        self.0.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    /// Sends `receiver` a message that is about `window`.
    fn send(&self, receiver: Window, window: Window, kind: &str, data: [u32; 5]) {
        let message = ClientMessageEvent::new(32, window, self.atom(kind), data);
        self.0.send_event(false, receiver, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    /// This is what a window manager does when the close button is clicked.
    pub fn request_close(&self, window: Window) {
        self.send(window, window, "WM_PROTOCOLS", [self.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
    }

    /// Returns the window that takes the drops for `window`, once it has named one.
    pub fn drop_proxy(&self, window: Window) -> Option<Window> {
        let property =
            self.0.get_property(false, window, self.atom("XdndProxy"), AtomEnum::WINDOW, 0, 1);
        property.unwrap().reply().unwrap().value32()?.next()
    }

    /// Drops a file as a file manager does, which offers it only as a URI.
    pub fn drop_file(&self, window: Window, path: &Path) {
        let proxy = self.drop_proxy(window).unwrap_or(window);
        let source = self.0.generate_id().unwrap();
        let (root, class) = (self.0.setup().roots[0].root, WindowClass::INPUT_ONLY);
        self.0
            .create_window(0, source, root, 0, 0, 1, 1, 0, class, 0, &Default::default())
            .unwrap();
        self.0
            .set_selection_owner(source, self.atom("XdndSelection"), x11rb::CURRENT_TIME)
            .unwrap();

        let uri_list = self.atom("text/uri-list");
        self.send(proxy, window, "XdndEnter", [source, 5 << 24, uri_list, 0, 0]);
        self.send(
            proxy,
            window,
            "XdndPosition",
            [source, 0, DROP_POSITION, 0, self.atom("XdndActionCopy")],
        );
        loop {
            match self.0.wait_for_event().unwrap() {
                Event::ClientMessage(message) if message.type_ == self.atom("XdndStatus") => {
                    assert_eq!(message.data.as_data32()[1] & 1, 1, "the drop is accepted");
                    self.send(proxy, window, "XdndDrop", [source, 0, 0, 0, 0]);
                }
                Event::SelectionRequest(request) => {
                    assert_eq!(request.target, uri_list);
                    self.answer(&request, path);
                }
                Event::ClientMessage(message) if message.type_ == self.atom("XdndFinished") => {
                    return;
                }
                other => panic!("{other:?}"),
            }
        }
    }

    fn answer(&self, request: &SelectionRequestEvent, path: &Path) {
        let SelectionRequestEvent { time, requestor, selection, target, property, .. } = *request;
        let escaped = percent_encode(path.as_os_str().as_bytes(), NON_ALPHANUMERIC).to_string();
        let uri = format!("file://{}\r\n", escaped.replace("%2F", "/"));
        self.0
            .change_property8(PropMode::REPLACE, requestor, property, target, uri.as_bytes())
            .unwrap();
        let response_type = SELECTION_NOTIFY_EVENT;
        let event = SelectionNotifyEvent {
            response_type,
            sequence: 0,
            time,
            requestor,
            selection,
            target,
            property,
        };
        self.0.send_event(false, requestor, EventMask::NO_EVENT, event).unwrap().check().unwrap();
    }
}
