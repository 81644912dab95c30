#include "model/ballast-printable-private.h"

char *
ballast_make_printable (const char *text, gboolean keeps_lines)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *printable = g_string_new (NULL);

  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (g_unichar_iscntrl (c) && !(keeps_lines && c == '\n'))
        c = g_unichar_isspace (c) ? ' ' : 0xfffd;
      g_string_append_unichar (printable, c);
    }
  return g_string_free (printable, FALSE);
}
