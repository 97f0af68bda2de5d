/* A gettext that translates nothing, for libraries that will not build without one. */
#pragma once

#define LC_MESSAGES 1729 /* Windows has no such category; this is GNU's number for it */

#define gettext(text) ((char *)(text))
#define dgettext(domain, text) ((char *)(text))
#define dcgettext(domain, text, category) ((char *)(text))
#define ngettext(one, many, count) ((char *)((count) == 1 ? (one) : (many)))
#define dngettext(domain, one, many, count) ngettext(one, many, count)
#define textdomain(domain) "messages"
#define bindtextdomain(domain, folder) ((char *)(folder))
#define bind_textdomain_codeset(domain, codeset) ((char *)(codeset))
