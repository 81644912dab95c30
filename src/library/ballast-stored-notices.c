#include "library/ballast-stored-notices-private.h"

#include "comparison/ballast-merge-private.h"
#include "comparison/ballast-merge.h"
#include "library/ballast-open.h"
#include "model/ballast-locale-private.h"
#include "model/ballast-trial-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const char path_key[] = "ballast-opened-path";
static const char plain_key[] = "ballast-plain-notices";
static const char addition_key[] = "ballast-added-notice";

void
ballast_notices_note_path (BallastTrial *trial, const char *path)
{
  if (trial->notices->len > 0 && !ballast_locale_is_plain ())
    g_object_set_data_full (G_OBJECT (trial), path_key, g_strdup (path), g_free);
}

void
ballast_notices_set_addition (BallastTrial *trial, const char *plain)
{
  g_object_set_data_full (G_OBJECT (trial), addition_key, g_strdup (plain), g_free);
}

void
ballast_notices_translate (BallastTrial *trial)
{
  GPtrArray *plain = trial->notices;

  g_object_set_data_full (G_OBJECT (trial), plain_key, plain, (GDestroyNotify) g_ptr_array_unref);
  trial->notices = g_ptr_array_new_null_terminated (plain->len + 1, g_free, TRUE);
  for (guint i = 0; i < plain->len; i++)
    {
      const char *notice = plain->pdata[i];

      g_ptr_array_add (trial->notices, g_strdup (notice != NULL && *notice != '\0' ? _ (notice) : notice));
    }
}

static gboolean
is_same_run (BallastTrial *one, BallastTrial *other)
{
  gboolean is_same = one->n_threads == other->n_threads && one->metrics->len == other->metrics->len &&
                     one->notices->len == other->notices->len;

  for (guint i = 0; is_same && i < one->metrics->len; i++)
    is_same = !islessgreater (ballast_trial_get_total (one, &(BallastMeasure){ i }),
                              ballast_trial_get_total (other, &(BallastMeasure){ i }));
  return is_same;
}

/* A reader words its notices from many parts, so only another reading gives them in English. */
static GPtrArray *
read_again (BallastTrial *original, const char *path, GCancellable *cancellable)
{
  G_GNUC_UNUSED g_autoptr (BallastPlainLocale) locale = ballast_plain_locale_enter ();
  g_autoptr (BallastTrial) again = ballast_trial_open (path, NULL, cancellable, NULL);

  /* If the files have gone or changed, the right notices in another language are the better ones. */
  return g_ptr_array_ref (again != NULL && is_same_run (original, again) ? again->notices : original->notices);
}

static GPtrArray *
merge_again (BallastTrial *original, GPtrArray *runs, GHashTable *plain_trials)
{
  G_GNUC_UNUSED g_autoptr (BallastPlainLocale) locale = ballast_plain_locale_enter ();
  g_autoptr (GPtrArray) plain_runs = g_ptr_array_new ();

  for (guint i = 0; i < runs->len; i++)
    g_ptr_array_add (plain_runs, g_hash_table_lookup (plain_trials, runs->pdata[i]));

  g_autoptr (BallastTrial) again = ballast_trial_merge ((BallastTrial **) plain_runs->pdata, plain_runs->len, NULL);

  return g_ptr_array_ref ((again ?: original)->notices);
}

static GPtrArray *
get_plain_notices (BallastTrial *original, GHashTable *plain_trials, GCancellable *cancellable)
{
  const char *path = g_object_get_data (G_OBJECT (original), path_key);
  GPtrArray *runs = ballast_merge_get_translated_runs (original);

  if (path != NULL)
    return read_again (original, path, cancellable);
  if (runs != NULL)
    return merge_again (original, runs, plain_trials);
  return g_ptr_array_ref (g_object_get_data (G_OBJECT (original), plain_key) ?: original->notices);
}

/* @plain_trials has the results for the runs that @trial was merged from. */
static BallastTrial *
make_plain (BallastTrial *trial, GHashTable *plain_trials, GCancellable *cancellable)
{
  BallastTrial *original = ballast_trial_get_original (trial);
  g_autoptr (GPtrArray) plain = get_plain_notices (original, plain_trials, cancellable);
  const char *addition = g_object_get_data (G_OBJECT (original), addition_key);
  BallastTrial *result = ballast_trial_new_from (trial);

  g_ptr_array_unref (result->notices);
  result->notices = g_ptr_array_new_null_terminated (plain->len + 2, g_free, TRUE);
  for (guint i = 0; i < plain->len; i++)
    g_ptr_array_add (result->notices, g_strdup (plain->pdata[i]));
  if (addition != NULL)
    g_ptr_array_add (result->notices, g_strdup (addition));
  return result;
}

BallastTrial *
ballast_notices_make_plain (BallastTrial *trial, GCancellable *cancellable)
{
  g_autoptr (GHashTable) plain_trials = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  g_autoptr (GPtrArray) trials = g_ptr_array_new ();

  /* A run may itself be merged. Each comes after the trial that it is part of. */
  g_ptr_array_add (trials, trial);
  for (guint i = 0; i < trials->len; i++)
    {
      GPtrArray *runs = ballast_merge_get_translated_runs (ballast_trial_get_original (trials->pdata[i]));

      if (runs != NULL)
        g_ptr_array_extend (trials, runs, NULL, NULL);
    }
  for (guint i = trials->len; i-- > 0;)
    g_hash_table_insert (plain_trials, trials->pdata[i], make_plain (trials->pdata[i], plain_trials, cancellable));
  return g_object_ref (g_hash_table_lookup (plain_trials, trial));
}
