/** Ends a message about something of SeaTunnel's that Outfall lacks. */
export const COMPATIBILITY_PAGE = "See docs/compatibility.md in Outfall's manual.";
