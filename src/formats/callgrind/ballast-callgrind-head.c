#include "formats/callgrind/ballast-callgrind-head-private.h"

#include "formats/ballast-content-private.h"
#include "formats/ballast-format-private.h"
#include "formats/ballast-text-private.h"

#include <glib/gi18n-lib.h>

gboolean
ballast_callgrind_recognize (const guint8 *head, gsize length)
{
  gsize start = ballast_content_find_text (head, length);
  g_autofree char *text = g_strdelimit (g_strndup ((const char *) head + start, length - start), "\r", '\n');

  if (g_ascii_strncasecmp (text, "# callgrind format", strlen ("# callgrind format")) == 0)
    return TRUE;

  for (const char *at = text; *at != '\0'; at += strspn (at, " \t\n"))
    {
      const char *end = at + strcspn (at, "\n");
      gsize key_length = strspn (at, "abcdefghijklmnopqrstuvwxyz");

      if (*at != '#' && (key_length == 0 || at[key_length] != ':'))
        return FALSE;
      if (g_str_has_prefix (at, "events:"))
        return g_ascii_isalpha (at[key_length + 1 + strspn (at + key_length + 1, " \t")]);

      /* A long command can push the events out of sight. */
      if (g_str_has_prefix (at, "cmd:") && *end == '\0')
        return length >= BALLAST_HEAD_SIZE;
      at = end;
    }
  return FALSE;
}

BallastCallgrindHead
ballast_callgrind_head_new (void)
{
  return (BallastCallgrindHead){ .definitions = g_ptr_array_new_with_free_func (g_free),
                                 .descriptions = g_ptr_array_new_with_free_func (g_free),
                                 .n_positions = 1 };
}

void
ballast_callgrind_head_clear (BallastCallgrindHead *self)
{
  g_clear_pointer (&self->command, g_free);
  g_clear_pointer (&self->creator, g_free);
  g_clear_pointer (&self->events, g_strfreev);
  g_clear_pointer (&self->definitions, g_ptr_array_unref);
  g_clear_pointer (&self->descriptions, g_ptr_array_unref);
}

gboolean
ballast_callgrind_fail_at_line (guint line, GError **error)
{
  return ballast_fail_at_line (error, line, "%s", _ ("The line does not follow callgrind’s format."));
}

/* At most @most words, and then one with the rest. */
static GStrv
split_words (const char *text, guint most)
{
  g_autoptr (GRegex) blanks = g_regex_new ("[ \t]+", G_REGEX_RAW, 0, NULL);

  return g_regex_split_full (blanks, text, -1, 0, 0, (int) most + 1, NULL);
}

static gboolean
read_events (BallastCallgrindHead *self, const char *value, guint line, GError **error)
{
  g_auto (GStrv) words = split_words (value, BALLAST_CALLGRIND_MAX_EVENTS);

  if (g_strv_length (words) > BALLAST_CALLGRIND_MAX_EVENTS)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("The profile has more than %u events."),
                   BALLAST_CALLGRIND_MAX_EVENTS);
      return FALSE;
    }
  for (guint i = 0; words[i] != NULL; i++)
    if (g_strv_contains ((const char *const *) words + i + 1, words[i]))
      return ballast_callgrind_fail_at_line (line, error);
  g_strfreev (self->events);
  self->events = g_steal_pointer (&words);
  return *value != '\0' || ballast_callgrind_fail_at_line (line, error);
}

static gboolean
read_position_kinds (BallastCallgrindHead *self, const char *value)
{
  g_auto (GStrv) words = split_words (value, BALLAST_CALLGRIND_MAX_POSITIONS);

  self->line_position = BALLAST_NONE;
  for (self->n_positions = 0; words[self->n_positions] != NULL; self->n_positions++)
    if (g_str_equal (words[self->n_positions], "line"))
      self->line_position = self->n_positions;
    else if (!g_str_equal (words[self->n_positions], "instr") && !g_str_equal (words[self->n_positions], "bb"))
      return FALSE;
  return self->n_positions <= BALLAST_CALLGRIND_MAX_POSITIONS;
}

gboolean
ballast_callgrind_head_read (BallastCallgrindHead *self, const char *key, const char *value, guint line, GError **error)
{
  guint *number = g_str_equal (key, "pid")      ? &self->pid
                  : g_str_equal (key, "part")   ? &self->part
                  : g_str_equal (key, "thread") ? &self->thread
                                                : NULL;
  char **text = g_str_equal (key, "cmd") ? &self->command : g_str_equal (key, "creator") ? &self->creator : NULL;

  self->has_version |= g_str_equal (key, "version");
  if (number != NULL)
    return ballast_scan_index (&value, number) || ballast_callgrind_fail_at_line (line, error);
  if (g_str_equal (key, "events"))
    return read_events (self, value, line, error);
  if (g_str_equal (key, "positions"))
    return read_position_kinds (self, value) || ballast_callgrind_fail_at_line (line, error);
  if (g_str_equal (key, "version") && g_ascii_strtoull (value, NULL, 10) > 1)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNSUPPORTED,
                   _ ("The file has a later version of callgrind’s format than 1, which Ballast reads."));
      return FALSE;
    }

  if (text != NULL)
    {
      g_free (*text);
      *text = g_strdup (value);
    }
  else if (g_str_equal (key, "desc") && g_str_has_prefix (value, "Trigger:"))
    self->is_last = g_str_has_suffix (value, "Program termination");
  else if (g_str_equal (key, "desc") || g_str_equal (key, "event"))
    g_ptr_array_add (*key == 'd' ? self->descriptions : self->definitions, g_strdup (value));
  return TRUE;
}
