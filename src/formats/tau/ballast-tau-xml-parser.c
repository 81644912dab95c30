#include "formats/tau/ballast-tau-xml-parser-private.h"

#include "formats/ballast-text-private.h"
#include "formats/ballast-xml-private.h"

#include <glib/gi18n-lib.h>

#define MAX_TEXT_MEGABYTES 1024
#define MAX_METRICS 4096
#define MAX_DEPTH 256

/* How deep elements lie, counting the one that is wrapped around the roots. */
enum
{
  DEPTH_SECTION = 3,
  DEPTH_ITEM,
  DEPTH_FIELD,
};

typedef enum
{
  SECTION_OTHER,
  SECTION_THREAD,
  SECTION_DEFINITIONS,
  SECTION_PROFILE,
} Section;

typedef struct
{
  const BallastTauXmlListener *listener;
  gpointer data;

  guint depth;
  Section section;
  GString *owner;
  GString *text;
  guint text_line;

  BallastTauThreadId thread;
  BallastTauMetadata *metadata;

  BallastTauXmlKind kind; /* BALLAST_TAU_XML_N_KINDS in an element that defines nothing known */
  guint id;
  GString *name;
  GString *groups;

  BallastTauXmlProfile *profile;
} Parser;

void
ballast_tau_xml_profile_free (BallastTauXmlProfile *self)
{
  g_free (self->owner);
  g_free (self->name);
  g_array_unref (self->metrics);
  g_array_unref (self->timers);
  g_array_unref (self->events);
  g_free (self);
}

static void
parser_clear (Parser *self)
{
  g_string_free (self->owner, TRUE);
  g_string_free (self->text, TRUE);
  g_string_free (self->name, TRUE);
  g_string_free (self->groups, TRUE);
  ballast_tau_metadata_free (self->metadata);
  g_clear_pointer (&self->profile, ballast_tau_xml_profile_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parser, parser_clear)

static gboolean
fail_attribute (BallastXml *xml, const char *element, const char *name, GError **error)
{
  return ballast_fail_at_line (error, ballast_xml_get_line (xml),
                               _ ("The attribute “%s” of <%s> is missing or not valid."), name, element);
}

static gboolean
read_index (BallastXml *xml, const char *element, const char *name, guint *index, GError **error)
{
  const char *text = ballast_xml_get_attribute (xml, name);

  /* A process that never learnt its rank calls itself -1. */
  if (g_strcmp0 (text, "-1") == 0 && g_str_equal (name, "node"))
    text = "0";
  return (text != NULL && ballast_scan_index (&text, index) && *text == '\0') ||
         fail_attribute (xml, element, name, error);
}

static gboolean
read_owner (Parser *self, BallastXml *xml, const char *element, const char *name, GError **error)
{
  const char *owner = ballast_xml_get_attribute (xml, name);
  if (owner == NULL)
    return fail_attribute (xml, element, name, error);

  g_string_assign (self->owner, owner);
  return TRUE;
}

static gboolean
start_section (Parser *self, BallastXml *xml, const char *element, GError **error)
{
  gboolean is_statistic = g_str_has_suffix (element, "derivedprofile");

  if (g_str_equal (element, "thread"))
    {
      self->section = SECTION_THREAD;
      ballast_tau_metadata_clear (self->metadata);
      return read_owner (self, xml, element, "id", error) &&
             read_index (xml, element, "node", &self->thread.rank, error) &&
             read_index (xml, element, "context", &self->thread.context, error) &&
             read_index (xml, element, "thread", &self->thread.number, error);
    }
  if (g_str_equal (element, "definitions"))
    {
      self->section = SECTION_DEFINITIONS;
      return read_owner (self, xml, element, "thread", error);
    }
  if (!is_statistic && !g_str_equal (element, "profile"))
    return TRUE;
  if (!read_owner (self, xml, element, is_statistic ? "derivedentity" : "thread", error))
    return FALSE;

  self->section = SECTION_PROFILE;
  self->profile = g_new0 (BallastTauXmlProfile, 1);
  self->profile->owner = g_strdup (self->owner->str);
  self->profile->is_statistic = is_statistic;
  self->profile->metrics = g_array_new (FALSE, FALSE, sizeof (guint));
  self->profile->timers = g_array_new (FALSE, FALSE, sizeof (double));
  self->profile->events = g_array_new (FALSE, FALSE, sizeof (double));
  return TRUE;
}

static gboolean
start_definition (Parser *self, BallastXml *xml, const char *element, GError **error)
{
  static const char *const elements[BALLAST_TAU_XML_N_KINDS] = { "metric", "event", "userevent" };

  for (self->kind = 0; self->kind < BALLAST_TAU_XML_N_KINDS; self->kind++)
    if (g_str_equal (element, elements[self->kind]))
      {
        g_string_truncate (self->name, 0);
        g_string_truncate (self->groups, 0);
        return read_index (xml, element, "id", &self->id, error);
      }
  return TRUE;
}

static gboolean
start_timers (Parser *self, BallastXml *xml, const char *element, GError **error)
{
  GArray *metrics = self->profile->metrics;
  if (metrics->len > 0)
    return ballast_fail_at_line (error, ballast_xml_get_line (xml), _ ("The profile has a second <%s>."), element);

  const char *text = ballast_xml_get_attribute (xml, "metrics");
  for (guint id = 0; text != NULL && metrics->len <= MAX_METRICS; g_array_append_val (metrics, id))
    {
      text += strspn (text, " ");
      if (!ballast_scan_index (&text, &id))
        break;
    }

  if (metrics->len > MAX_METRICS)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("The profile is past the limit of %d metrics."),
                   MAX_METRICS);
      return FALSE;
    }
  return (text != NULL && metrics->len > 0 && *text == '\0') || fail_attribute (xml, element, "metrics", error);
}

static gboolean
on_start (gpointer data, BallastXml *xml, const char *element, GError **error)
{
  Parser *self = data;

  g_string_truncate (self->text, 0);
  self->text_line = ballast_xml_get_line (xml);
  if (++self->depth > MAX_DEPTH)
    return ballast_fail_at_line (error, self->text_line, _ ("Elements nest past the limit of %d levels."), MAX_DEPTH);

  /* Where the end of one root and the start of the next were lost, threads would be lost unseen. */
  if (self->depth >= DEPTH_SECTION && g_str_equal (element, "profile_xml"))
    return ballast_fail_at_line (error, self->text_line, "%s", _ ("A <profile_xml> begins inside another."));

  if (self->depth == DEPTH_SECTION)
    return start_section (self, xml, element, error);
  if (self->section == SECTION_THREAD)
    return ballast_tau_metadata_handler.start (self->metadata, xml, element, error);
  if (self->depth == DEPTH_ITEM && self->section == SECTION_DEFINITIONS)
    return start_definition (self, xml, element, error);
  if (self->depth == DEPTH_ITEM && self->section == SECTION_PROFILE && g_str_has_suffix (element, "interval_data"))
    return start_timers (self, xml, element, error);
  return TRUE;
}

static const char *
take_text (Parser *self)
{
  ballast_xml_restore_raw (self->text);
  return g_strstrip (self->text->str);
}

/* Adds each line of the text to @rows. */
static gboolean
parse_rows (Parser *self, GArray *rows, guint width, GError **error)
{
  const char *text_end = self->text->str + self->text->len;
  guint line = self->text_line;

  for (const char *start = self->text->str; start < text_end; line++)
    {
      const char *end = strchrnul (start, '\n');
      guint offset = rows->len;
      double *row = &g_array_index (g_array_set_size (rows, offset + width), double, offset);
      int count = ballast_scan_numbers (start, end, row, width);

      if (count == 0)
        g_array_set_size (rows, offset);
      else if (count != (int) width || !(row[0] >= 0 && row[0] <= G_MAXINT32 && row[0] == (guint) row[0]))
        return ballast_fail_at_line (error, line,
                                     g_dngettext (GETTEXT_PACKAGE, "The line is not an id followed by %u number.",
                                                  "The line is not an id followed by %u numbers.", width - 1),
                                     width - 1);
      start = end + 1;
    }
  return TRUE;
}

static gboolean
end_profile_item (Parser *self, const char *element, GError **error)
{
  BallastTauXmlProfile *profile = self->profile;
  guint width = ballast_tau_xml_profile_get_width (profile);

  if (g_str_has_suffix (element, "interval_data"))
    return parse_rows (self, profile->timers, width, error);
  if (g_str_has_suffix (element, "atomic_data"))
    return parse_rows (self, profile->events, BALLAST_TAU_XML_EVENT_WIDTH, error);

  if (g_str_equal (element, "timestamp"))
    g_ascii_string_to_signed (take_text (self), 10, 0, G_MAXINT64, &profile->time, NULL);
  else if (g_str_equal (element, "name") && profile->name == NULL)
    profile->name = g_strdup (take_text (self));
  return TRUE;
}

static gboolean
place_failure (BallastXml *xml, const GError *cause, GError **error)
{
  return ballast_fail_at_line (error, ballast_xml_get_line (xml), "%s", cause->message);
}

static gboolean
end_section (Parser *self, BallastXml *xml, GError **error)
{
  g_autoptr (GError) cause = NULL;
  Section section = self->section;

  self->section = SECTION_OTHER;
  if (section == SECTION_THREAD)
    self->listener->thread (self->data, self->owner->str, &self->thread, self->metadata);
  return section != SECTION_PROFILE || self->listener->profile (self->data, g_steal_pointer (&self->profile), &cause) ||
         place_failure (xml, cause, error);
}

static gboolean
end_in_definitions (Parser *self, BallastXml *xml, guint depth, const char *element, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (depth == DEPTH_FIELD && g_str_equal (element, "name"))
    g_string_assign (self->name, take_text (self));
  else if (depth == DEPTH_FIELD && g_str_equal (element, "group"))
    g_string_assign (self->groups, take_text (self));
  else if (depth == DEPTH_ITEM && self->kind != BALLAST_TAU_XML_N_KINDS)
    return self->listener->definition (self->data, self->owner->str, self->kind, self->id, self->name->str,
                                       self->groups->str, &cause) ||
           place_failure (xml, cause, error);
  return TRUE;
}

static gboolean
on_end (gpointer data, BallastXml *xml, const char *element, GError **error)
{
  Parser *self = data;
  guint depth = self->depth--;

  if (depth == DEPTH_SECTION)
    return end_section (self, xml, error);
  if (self->section == SECTION_THREAD)
    return ballast_tau_metadata_handler.end (self->metadata, xml, element, error);
  if (self->section == SECTION_DEFINITIONS)
    return end_in_definitions (self, xml, depth, element, error);
  if (self->section == SECTION_PROFILE && depth == DEPTH_ITEM)
    return end_profile_item (self, element, error);
  return TRUE;
}

static gboolean
on_text (gpointer data, const char *text, gsize length, GError **error)
{
  Parser *self = data;

  if (self->section == SECTION_THREAD)
    return ballast_tau_metadata_handler.text (self->metadata, text, length, error);
  if (self->section == SECTION_OTHER)
    return TRUE;

  if (self->text->len + length > (gsize) MAX_TEXT_MEGABYTES << 20)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("A thread's values are past the limit of %d MiB."),
                   MAX_TEXT_MEGABYTES);
      return FALSE;
    }
  g_string_append_len (self->text, text, (gssize) length);
  return TRUE;
}

gboolean
ballast_tau_xml_parse (const char *path, const BallastTauXmlListener *listener, gpointer data,
                       BallastTauXmlFraming *framing, BallastProgress *progress, GCancellable *cancellable,
                       GError **error)
{
  static const BallastXmlHandler handler = { on_start, on_end, on_text };
  g_auto (Parser) self = {
    .listener = listener,
    .data = data,
    .owner = g_string_new (NULL),
    .text = g_string_new (NULL),
    .name = g_string_new (NULL),
    .groups = g_string_new (NULL),
    .metadata = ballast_tau_metadata_new (),
  };
  g_autoptr (BallastXml) xml = ballast_xml_new (&handler, &self);

  return ballast_tau_xml_feed_roots (xml, path, framing, progress, cancellable, error);
}
