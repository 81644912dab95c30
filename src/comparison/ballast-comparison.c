#include "comparison/ballast-comparison-private.h"

#include "model/ballast-arrays-private.h"
#include "comparison/ballast-previous-private.h"

#include <glib/gi18n-lib.h>

/* Up to this many values of a key that differs among threads are listed. */
#define MAX_LISTED_VALUES 3

#define PREVIOUS_KEY "ballast-is-previous"

G_DEFINE_FINAL_TYPE (BallastComparison, ballast_comparison, G_TYPE_OBJECT)

static void
ballast_comparison_finalize (GObject *object)
{
  BallastComparison *self = BALLAST_COMPARISON (object);

  for (guint trial = 0; trial < self->n_trials; trial++)
    {
      g_object_unref (self->editions[trial].trial);
      g_free (self->editions[trial].codes);
      g_free (self->editions[trial].keys);
      g_free (self->symbols[trial]);
    }
  g_free (self->editions);
  g_free (self->symbols);
  g_strfreev (self->labels);

  G_OBJECT_CLASS (ballast_comparison_parent_class)->finalize (object);
}

static void
ballast_comparison_class_init (BallastComparisonClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_comparison_finalize;
}

static void
ballast_comparison_init (BallastComparison *self)
{
}

/* The folder's name at @level from the end of the trial's path, where 0 is the file or folder itself. */
static char *
dup_path_part (BallastTrial *trial, guint level)
{
  g_autofree char *path = g_utf8_make_valid (trial->path != NULL ? trial->path : "", -1);
  g_auto (GStrv) parts = g_strsplit (g_str_has_prefix (path, "library:") ? strchr (path, ':') + 1 : path, "/", -1);
  guint n_parts = g_strv_length (parts);

  return g_strdup (level < n_parts ? parts[n_parts - 1 - level] : "");
}

/* The nearest part of the path that the trials of this name do not all share, or NULL. */
static char *
tell_apart (BallastTrial **trials, guint n_trials, guint trial)
{
  for (guint level = 0;; level++)
    {
      g_autofree char *own = dup_path_part (trials[trial], level);

      for (guint other = 0; other < n_trials && *own != '\0'; other++)
        {
          g_autofree char *theirs = dup_path_part (trials[other], level);

          if (g_str_equal (trials[other]->name, trials[trial]->name) && !g_str_equal (own, theirs))
            return level == 0 ? g_steal_pointer (&own) : g_strconcat (own, "/", trials[trial]->name, NULL);
        }
      if (*own == '\0')
        return NULL;
    }
}

void
ballast_trial_mark_as_previous (BallastTrial *trial)
{
  g_object_set_data (G_OBJECT (ballast_trial_get_original (trial)), PREVIOUS_KEY, PREVIOUS_KEY);
}

static GStrv
make_labels (BallastTrial **trials, guint n_trials)
{
  GStrv labels = g_new0 (char *, n_trials + 1);

  for (guint trial = 0; trial < n_trials; trial++)
    {
      g_autofree char *longer = tell_apart (trials, n_trials, trial);
      const char *wanted = longer != NULL ? longer : trials[trial]->name;
      gboolean is_previous =
          g_object_get_data (G_OBJECT (ballast_trial_get_original (trials[trial])), PREVIOUS_KEY) != NULL;
      /* Translators: %s is the name of a profile that a new run has replaced. */
      char *label = is_previous ? g_strdup_printf (_ ("%s (previous)"), wanted) : g_strdup (wanted);

      for (guint number = 2; g_strv_contains ((const char *const *) labels, label); number++)
        {
          g_free (label);
          label = g_strdup_printf ("%s (%u)", wanted, number);
        }
      labels[trial] = label;
    }
  return labels;
}

/**
 * ballast_comparison_new:
 * @trials: (array length=n_trials): the baseline, and then the others
 * @n_trials: their number
 *
 * Returns: (transfer full): the comparison
 */
BallastComparison *
ballast_comparison_new (BallastTrial **trials, guint n_trials)
{
  g_return_val_if_fail (trials != NULL && n_trials > 0, NULL);

  BallastComparison *self = g_object_new (BALLAST_TYPE_COMPARISON, NULL);
  BallastCatalogue catalogue;

  self->n_trials = n_trials;
  self->editions = g_new0 (BallastEdition, n_trials);
  self->symbols = g_new0 (guint32 *, n_trials);
  self->labels = make_labels (trials, n_trials);

  ballast_catalogue_init (&catalogue);
  for (guint trial = 0; trial < n_trials; trial++)
    ballast_catalogue_add (&catalogue, g_object_ref (trials[trial]), &self->editions[trial]);
  self->n_keys = catalogue.codes->len;
  ballast_catalogue_clear (&catalogue);

  for (guint trial = 0; trial < n_trials; trial++)
    {
      self->symbols[trial] = g_new0 (guint32, self->n_keys + 1);
      for (guint symbol = 0; symbol < trials[trial]->symbols->len; symbol++)
        self->symbols[trial][ballast_comparison_get_key (self, trial, symbol)] = symbol + 1;
    }
  return self;
}

guint
ballast_comparison_get_n_trials (BallastComparison *self)
{
  g_return_val_if_fail (BALLAST_IS_COMPARISON (self), 0);

  return self->n_trials;
}

/**
 * ballast_comparison_get_trial:
 * @self: a comparison
 * @trial: a position; 0 is the baseline's
 *
 * Returns: (transfer none): the trial
 */
BallastTrial *
ballast_comparison_get_trial (BallastComparison *self, guint trial)
{
  g_return_val_if_fail (trial < ballast_comparison_get_n_trials (self), NULL);

  return self->editions[trial].trial;
}

const char *
ballast_comparison_get_label (BallastComparison *self, guint trial)
{
  g_return_val_if_fail (trial < ballast_comparison_get_n_trials (self), "");

  return self->labels[trial];
}

guint
ballast_comparison_find_symbol (BallastComparison *self, guint from, guint symbol, guint to)
{
  g_return_val_if_fail (MAX (from, to) < ballast_comparison_get_n_trials (self), BALLAST_NONE);

  if (symbol >= self->editions[from].trial->symbols->len)
    return BALLAST_NONE;
  return self->symbols[to][ballast_comparison_get_key (self, from, symbol)] - 1;
}

/* The values that the key has on any thread, sorted. */
static GPtrArray *
list_values (BallastTrial *trial, const char *name)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  guint key = ballast_metadata_find (trial->metadata, name);
  const char *shared = key != BALLAST_NONE ? ballast_trial_get_metadata_value (trial, key, BALLAST_NONE) : NULL;
  GPtrArray *values = g_ptr_array_new ();

  if (shared != NULL)
    g_ptr_array_add (values, (gpointer) shared);
  for (guint thread = 0; key != BALLAST_NONE && shared == NULL && thread < trial->threads->len; thread++)
    {
      const char *value = ballast_trial_get_metadata_value (trial, key, thread);

      if (value != NULL && g_hash_table_add (seen, (gpointer) value))
        g_ptr_array_add (values, (gpointer) value);
    }
  g_ptr_array_sort (values, ballast_compare_texts);
  return values;
}

static gboolean
differs (BallastComparison *self, const char *name)
{
  g_autoptr (GPtrArray) base = list_values (self->editions[0].trial, name);

  for (guint trial = 1; trial < self->n_trials; trial++)
    {
      g_autoptr (GPtrArray) other = list_values (self->editions[trial].trial, name);

      if (other->len != base->len)
        return TRUE;
      for (guint i = 0; i < base->len; i++)
        if (!g_str_equal (base->pdata[i], other->pdata[i]))
          return TRUE;
    }
  return FALSE;
}

/**
 * ballast_comparison_dup_differing_metadata:
 * @self: a comparison
 *
 * Returns: (transfer full): the sorted names of the metadata whose values are not the same in all trials
 */
GStrv
ballast_comparison_dup_differing_metadata (BallastComparison *self)
{
  g_return_val_if_fail (BALLAST_IS_COMPARISON (self), NULL);

  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *names = g_ptr_array_new ();

  for (guint trial = 0; trial < self->n_trials; trial++)
    for (guint key = 0; key < ballast_trial_get_n_metadata (self->editions[trial].trial); key++)
      {
        const char *name = ballast_trial_get_metadata_name (self->editions[trial].trial, key);

        if (g_hash_table_add (seen, (gpointer) name) && differs (self, name))
          g_ptr_array_add (names, g_strdup (name));
      }
  g_ptr_array_sort (names, ballast_compare_texts);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

/**
 * ballast_comparison_dup_metadata_value:
 * @self: a comparison
 * @trial: a trial's position
 * @name: the name of some metadata
 *
 * Returns: (transfer full) (nullable): its value or, if the threads differ, the first few of their values
 */
char *
ballast_comparison_dup_metadata_value (BallastComparison *self, guint trial, const char *name)
{
  g_return_val_if_fail (trial < ballast_comparison_get_n_trials (self) && name != NULL, NULL);

  g_autoptr (GPtrArray) values = list_values (self->editions[trial].trial, name);
  guint n_values = values->len;

  if (n_values == 0)
    return NULL;

  g_ptr_array_set_size (values, (int) MIN (n_values, MAX_LISTED_VALUES));
  g_ptr_array_add (values, NULL);

  g_autofree char *list = g_strjoinv (", ", (char **) values->pdata);

  if (n_values <= MAX_LISTED_VALUES)
    return g_steal_pointer (&list);
  /* Translators: the first few values of some metadata, and how many there are. */
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%1$s … (%2$'u value)", "%1$s … (%2$'u values)", n_values),
                          list, n_values);
}
