//! The one dialer for addresses that callers supply.
