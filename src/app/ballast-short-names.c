#include "app/ballast-short-names.h"

#include <glib/gi18n.h>

enum
{
  /* What a tab shows beside its close button. */
  TAB_CHARACTERS = 21,
  MOST_LABELS_NAMED = 3,
  ARROW_CHARACTERS = 3,
};

static const char arrow[] = " ↔ ";

static char *
shorten (const char *name, glong n_characters, glong n_at_end)
{
  glong length = g_utf8_strlen (name, -1);

  if (length <= n_characters)
    return g_strdup (name);

  g_autofree char *head = g_utf8_substring (name, 0, n_characters - n_at_end - 1);
  return g_strconcat (head, "…", g_utf8_offset_to_pointer (name, length - n_at_end), NULL);
}

char *
ballast_shorten_name (const char *name, glong n_characters)
{
  return shorten (name, n_characters, n_characters / 2);
}

const char **
ballast_list_labels (BallastComparison *comparison)
{
  const char **labels = g_new0 (const char *, ballast_comparison_get_n_trials (comparison) + 1);

  for (guint i = 0; i < ballast_comparison_get_n_trials (comparison); i++)
    labels[i] = ballast_comparison_get_label (comparison, i);
  return labels;
}

/* The characters at the start and at the end that all labels share. */
static void
count_shared (const char *const *labels, glong *n_first, glong *n_last)
{
  glong length = 0;
  g_autofree gunichar *first = g_utf8_to_ucs4_fast (labels[0], -1, &length);

  *n_first = *n_last = length;
  for (guint trial = 1; labels[trial] != NULL; trial++)
    {
      glong other_length = 0;
      g_autofree gunichar *other = g_utf8_to_ucs4_fast (labels[trial], -1, &other_length);
      glong head = 0;
      glong tail = 0;

      while (head < MIN (*n_first, other_length) && first[head] == other[head])
        head++;
      while (tail < MIN (*n_last, other_length) && first[length - 1 - tail] == other[other_length - 1 - tail])
        tail++;
      *n_first = head;
      *n_last = tail;
    }
}

char *
ballast_shorten_label (const char *const *labels, guint trial, glong n_characters)
{
  const char *label = labels[trial];
  glong length = g_utf8_strlen (label, -1);
  glong n_first = 0;
  glong n_last = 0;

  if (length <= n_characters)
    return g_strdup (label);

  count_shared (labels, &n_first, &n_last);
  glong end = MAX (length - n_last, n_characters - 1);
  glong start = MAX (MIN (n_first, end - (n_characters - 2)), 0);
  g_autofree char *part = g_utf8_substring (label, start > 1 ? start : 0, end);
  g_autofree char *short_part = shorten (part, n_characters - 1, n_characters / 2);

  return g_strconcat (start > 1 ? "…" : "", short_part, end < length ? "…" : "", NULL);
}

static char *
name_by_baseline (const char *baseline, guint n_others)
{
  /* Translators: the name of a comparison's baseline, and the number of its other profiles. */
  return g_strdup_printf (ngettext ("%1$s ↔ %2$'u other", "%1$s ↔ %2$'u others", n_others), baseline, n_others);
}

char *
ballast_name_comparison (const char *const *labels)
{
  guint n_labels = g_strv_length ((GStrv) labels);

  return n_labels <= MOST_LABELS_NAMED ? g_strjoinv (arrow, (GStrv) labels)
                                       : name_by_baseline (labels[0], n_labels - 1);
}

/* A point may lie within a number. */
static gboolean
is_gap (const char *label, glong position)
{
  return strchr (" -_/,:", *g_utf8_offset_to_pointer (label, position)) != NULL;
}

/* Like count_shared(), but in whole words with their gaps. Every label keeps something of its own. */
static void
count_shared_words (const char *const *labels, glong *n_first, glong *n_last)
{
  glong length = g_utf8_strlen (labels[0], -1);
  glong shortest = length;

  for (guint i = 1; labels[i] != NULL; i++)
    shortest = MIN (shortest, g_utf8_strlen (labels[i], -1));
  count_shared (labels, n_first, n_last);
  while (*n_first > 0 && (*n_first >= shortest || !is_gap (labels[0], *n_first - 1)))
    --*n_first;
  while (*n_last > 0 && (*n_first + *n_last >= shortest || !is_gap (labels[0], length - *n_last)))
    --*n_last;
}

static gboolean
fits_tab (const char *title)
{
  return g_utf8_strlen (title, -1) <= TAB_CHARACTERS;
}

/* Short parts leave their room to the long ones. */
static char *
join_to_fit (const char *const *parts, guint n_parts)
{
  for (glong n_characters = TAB_CHARACTERS;; n_characters--)
    {
      g_auto (GStrv) short_parts = g_new0 (char *, n_parts + 1);

      for (guint i = 0; i < n_parts; i++)
        short_parts[i] = ballast_shorten_label (parts, i, n_characters);

      g_autofree char *title = g_strjoinv (arrow, short_parts);
      if (fits_tab (title) || n_parts * (n_characters + ARROW_CHARACTERS) <= TAB_CHARACTERS + ARROW_CHARACTERS)
        return g_steal_pointer (&title);
    }
}

char *
ballast_name_comparison_briefly (const char *const *labels)
{
  guint n_labels = g_strv_length ((GStrv) labels);
  g_autofree char *whole = ballast_name_comparison (labels);
  g_auto (GStrv) parts = g_new0 (char *, n_labels + 1);
  glong n_first = 0;
  glong n_last = 0;

  if (fits_tab (whole))
    return g_steal_pointer (&whole);

  count_shared_words (labels, &n_first, &n_last);
  for (guint i = 0; i < n_labels; i++)
    parts[i] = g_utf8_substring (labels[i], n_first, g_utf8_strlen (labels[i], -1) - n_last);

  g_autofree char *shared = n_first > 1 ? g_utf8_substring (labels[0], 0, n_first - 1) : NULL;
  g_autofree char *baseline = ballast_shorten_label ((const char *const *) parts, 0, TAB_CHARACTERS / 2);
  g_autofree char *differences = n_labels <= MOST_LABELS_NAMED ? join_to_fit ((const char *const *) parts, n_labels)
                                                               : name_by_baseline (baseline, n_labels - 1);

  return g_strjoin (" · ", differences, shared, NULL);
}
