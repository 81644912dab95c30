#include "formats/tau/ballast-tau-edf-private.h"

#include "formats/ballast-content-private.h"
#include "formats/ballast-text-private.h"
#include "formats/ballast-whole-file-private.h"
#include "formats/tau/ballast-tau-names-private.h"

#include <glib/gi18n-lib.h>

#define HEADER_WORD "dynamic_trace_events"
#define MAX_MEGABYTES 256

struct _BallastTauEdf
{
  GString *text; /* the file, cut into the definitions' names and groups */
  GHashTable *definitions;
};

/* The tracer's own events. A merge keeps only their names. */
static const struct
{
  guint id;
  BallastTauDefinition definition;
} own_events[] = {
  { BALLAST_TAU_FIRST_EVENT, { "EV_INIT", "TRACER", BALLAST_TAU_INIT } },
  { 60001, { "FLUSH", "TRACER", BALLAST_TAU_FLUSH } },
  { 60003, { "FLUSH_CLOSE", "TRACER", BALLAST_TAU_CLOSE } },
  { 60004, { "FLUSH_INITM", "TRACER", BALLAST_TAU_INIT } },
  { 60005, { "WALL_CLOCK", "TRACER", BALLAST_TAU_WALL_CLOCK } },
  { 60006, { "CONT_EVENT", "TRACER", BALLAST_TAU_IGNORED } },
  { 60007, { "MESSAGE_SEND", "TAU_MESSAGE", BALLAST_TAU_SEND } },
  { 60008, { "MESSAGE_RECV", "TAU_MESSAGE", BALLAST_TAU_IGNORED } },
};

gboolean
ballast_tau_edf_recognize (const guint8 *head, gsize length)
{
  gsize at = ballast_content_skip_count (head, length);

  return length - at >= strlen (HEADER_WORD) && memcmp (head + at, HEADER_WORD, strlen (HEADER_WORD)) == 0;
}

void
ballast_tau_edf_free (BallastTauEdf *self)
{
  g_string_free (self->text, TRUE);
  g_hash_table_unref (self->definitions);
  g_free (self);
}

BallastTauDefinition *
ballast_tau_edf_lookup (BallastTauEdf *self, gint64 id)
{
  return id >= 0 && id <= G_MAXINT32 ? g_hash_table_lookup (self->definitions, GINT_TO_POINTER (id)) : NULL;
}

static void
define (BallastTauEdf *self, guint id, const BallastTauDefinition *definition)
{
  g_hash_table_insert (self->definitions, GUINT_TO_POINTER (id), g_memdup2 (definition, sizeof *definition));
}

/* Any other word may be one of these, cut off or damaged. Its id stays undefined, so that its records get a notice. */
static gboolean
is_known_kind (const char *kind)
{
  static const char *const kinds[] = { "EntryExit", "TriggerValue", "none", "par" };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_ascii_strcasecmp (kind, kinds[i]) == 0)
      return TRUE;
  return FALSE;
}

static BallastTauMeaning
find_meaning (const BallastTauDefinition *definition, gboolean has_tag, const char *parameter)
{
  gboolean is_timer = g_ascii_strcasecmp (parameter, "EntryExit") == 0;

  for (guint i = 0; i < G_N_ELEMENTS (own_events); i++)
    if (g_str_equal (definition->name, own_events[i].definition.name) &&
        (!is_timer || g_str_equal (definition->group, "TRACER")))
      return own_events[i].definition.meaning;

  /* A call site's records stand around those of the procedure, and would count its cost twice. */
  if (is_timer)
    return g_str_equal (definition->group, "TRACER") || ballast_tau_name_is_overlay (definition->name)
               ? BALLAST_TAU_IGNORED
               : BALLAST_TAU_TIMER;
  if (g_ascii_strcasecmp (parameter, "TriggerValue") != 0 ||
      g_str_has_prefix (definition->name, "TauTraceClockOffset") ||
      g_str_has_prefix (definition->name, "ONESIDED_MESSAGE"))
    return BALLAST_TAU_IGNORED;
  return has_tag ? BALLAST_TAU_COUNTER : BALLAST_TAU_USER_EVENT;
}

static char *
skip_back (const char *start, char *end, const char *characters)
{
  while (end > start && strchr (characters, end[-1]) != NULL)
    end--;
  return end;
}

/* The quote that opens the name follows the tag. A group may be quoted too, or hold spaces. */
static char *
find_name (char *group, const char *end, char **tag)
{
  for (char *quote = group; (quote = memchr (quote, '"', end - quote)) != NULL; quote++)
    {
      char *tag_end = skip_back (group, quote, " \t");

      *tag = skip_back (group, tag_end, "-0123456789");
      if (tag_end < quote && *tag<tag_end && * tag> group && g_ascii_isspace ((*tag)[-1]))
        return quote + 1;
    }
  return NULL;
}

/* The quote before the last word of the line that ends at @end, or NULL. */
static char *
find_end_of_name (char *name, char *end)
{
  char *word = skip_back (name, end, " \t\r");
  const char *word_end = word;

  while (word > name && (g_ascii_isalnum (word[-1]) || word[-1] == '_'))
    word--;

  char *after_quote = skip_back (name, word, " \t");

  return word < word_end && after_quote < word && after_quote > name && after_quote[-1] == '"' ? after_quote - 1 : NULL;
}

/* Reads `ID GROUP TAG "NAME" PARAMETER`, and moves *end on if the name holds line breaks. */
static gboolean
parse_definition (BallastTauEdf *self, char *start, char **end, guint *line)
{
  char *group = start;
  char *tag = NULL;
  guint id = 0;
  char *name = ballast_scan_index ((const char **) &group, &id) ? find_name (group, *end, &tag) : NULL;
  char *name_end = NULL;

  while (name != NULL && (name_end = find_end_of_name (name, *end)) == NULL && **end != '\0')
    {
      char *rest = *end + 1;
      char *next_tag = NULL;

      *end = strchrnul (rest, '\n');
      if (g_ascii_isdigit (*rest) && find_name (rest, *end, &next_tag) != NULL)
        return FALSE;
      ++*line;
    }
  if (name_end == NULL)
    return FALSE;

  gboolean has_tag = g_ascii_strtoll (tag, NULL, 10) != 0;

  tag[-1] = *name_end = **end = '\0';

  BallastTauDefinition definition = { g_strstrip (name), g_strstrip (g_strdelimit (group, "\"", ' ')) };
  const char *kind = g_strstrip (name_end + 1);

  definition.meaning = find_meaning (&definition, has_tag, kind);
  if (is_known_kind (kind) && !g_str_equal (definition.name, ".TAU <unknown event>"))
    define (self, id, &definition);
  return TRUE;
}

/* The header's count is not to be trusted. */
static gboolean
parse (BallastTauEdf *self, GError **error)
{
  const char *text_end = self->text->str + self->text->len;
  char *end = strchrnul (strstr (self->text->str, HEADER_WORD), '\n');
  guint line = 1;

  for (const char *at = self->text->str; at < end; at++)
    line += *at == '\n';
  while (end < text_end)
    {
      char *start = end + 1 + strspn (end + 1, " \t\r");
      guint first_line = ++line;

      end = strchrnul (start, '\n');
      if (start < end && *start != '#' && !parse_definition (self, start, &end, &line))
        return ballast_fail_at_line (error, first_line, "%s",
                                     _ ("An event’s id, group, tag, quoted name and kind were expected."));
    }
  return TRUE;
}

BallastTauEdf *
ballast_tau_edf_read (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastTauEdf) self = g_new (BallastTauEdf, 1);

  *self = (BallastTauEdf){ g_string_new (NULL), g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  if (!ballast_read_whole_file (path, ballast_tau_edf_recognize, MAX_MEGABYTES, self->text, cancellable, error))
    return NULL;
  if (!ballast_tau_edf_recognize ((const guint8 *) self->text->str, self->text->len))
    {
      ballast_fail (error, ballast_content_describe ((const guint8 *) self->text->str, self->text->len));
      return NULL;
    }

  for (char *at = self->text->str; (at = strchr (at, '\r')) != NULL; at++)
    *at = at[1] == '\n' ? '\r' : '\n';
  for (guint i = 0; i < G_N_ELEMENTS (own_events); i++)
    define (self, own_events[i].id, &own_events[i].definition);
  return parse (self, error) ? g_steal_pointer (&self) : NULL;
}
