#include "app/ballast-derived-metrics.h"

#include <glib/gi18n.h>

#include "app/ballast-tasks.h"

struct _BallastDerivedMetrics
{
  GObject parent_instance;

  BallastTrial *base;
  BallastSaved *saved;
  GPtrArray *definitions;
  char *storage_notice;
  GQueue changes; /* for a library: each a name and perhaps a formula; the first is being stored */
};

G_DEFINE_FINAL_TYPE (BallastDerivedMetrics, ballast_derived_metrics, G_TYPE_OBJECT)

static guint changed_signal;

static void
replace_text (char **text, char *replacement)
{
  g_free (*text);
  *text = replacement;
}

static void
definition_free (gpointer data)
{
  BallastDefinition *definition = data;

  g_free (definition->name);
  g_free (definition->formula);
  g_free (definition->problem);
  g_free (definition);
}

static BallastDefinition *
append_definition (BallastDerivedMetrics *self, const char *name, const char *formula)
{
  BallastDefinition *definition = g_new0 (BallastDefinition, 1);

  definition->name = g_utf8_make_valid (name, -1);
  definition->formula = g_utf8_make_valid (formula, -1);
  g_ptr_array_add (self->definitions, definition);
  return definition;
}

char *
ballast_dup_formula_problem (const GError *error)
{
  GString *text = g_string_new (error->message);

  g_string_replace (text, ":\n  ", ": ", 1);
  g_string_replace (text, "\n  ", ", ", 0);
  return g_string_free (text, FALSE);
}

/* Goes round until no more can be derived. @problems gets a message or %NULL for each definition. */
static BallastTrial *
derive_all (BallastDerivedMetrics *self, BallastTrial *trial, guint left_out, GPtrArray *problems)
{
  g_autofree gboolean *is_done = g_new0 (gboolean, self->definitions->len + 1);
  BallastTrial *result = g_object_ref (trial);

  g_ptr_array_set_size (problems, (int) self->definitions->len);
  for (gboolean has_grown = TRUE; has_grown;)
    {
      has_grown = FALSE;
      for (guint i = 0; i < self->definitions->len; i++)
        {
          if (is_done[i] || i == left_out)
            continue;

          const BallastDefinition *definition = self->definitions->pdata[i];
          g_autoptr (GError) error = NULL;
          g_autoptr (BallastTrial) derived =
              ballast_trial_derive (result, definition->name, definition->formula, NULL, &error);

          replace_text ((char **) &problems->pdata[i], derived == NULL ? ballast_dup_formula_problem (error) : NULL);
          if (derived != NULL)
            has_grown = is_done[i] = g_set_object (&result, derived);
        }
    }
  return result;
}

BallastTrial *
ballast_derived_metrics_apply (BallastDerivedMetrics *self, BallastTrial *trial, guint left_out)
{
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);

  return derive_all (self, trial, left_out, problems);
}

static void
announce_change (BallastDerivedMetrics *self)
{
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);

  g_object_unref (derive_all (self, self->base, BALLAST_NONE, problems));
  for (guint i = 0; i < self->definitions->len; i++)
    replace_text (&((BallastDefinition *) self->definitions->pdata[i])->problem, g_strdup (problems->pdata[i]));
  g_signal_emit (self, changed_signal, 0);
}

GStrv
ballast_derived_metrics_list_dependents (BallastDerivedMetrics *self, guint position)
{
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  g_object_unref (derive_all (self, self->base, position, problems));
  for (guint i = 0; i < self->definitions->len; i++)
    if (problems->pdata[i] != NULL && ballast_derived_metrics_get (self, i)->problem == NULL)
      g_strv_builder_add (names, ballast_derived_metrics_get (self, i)->name);
  return g_strv_builder_end (names);
}

GStrv
ballast_derived_metrics_dup_notices (BallastDerivedMetrics *self)
{
  g_autoptr (GStrvBuilder) notices = g_strv_builder_new ();

  if (self->storage_notice != NULL)
    g_strv_builder_add (notices, self->storage_notice);
  for (guint i = 0; i < self->definitions->len; i++)
    {
      const BallastDefinition *definition = self->definitions->pdata[i];

      if (definition->problem == NULL)
        continue;

      g_autofree char *notice =
          g_strdup_printf (_ ("The derived metric “%1$s” does not fit this profile. It is kept, for you to edit or "
                              "remove under Derived Metrics. %2$s"),
                           definition->name, definition->problem);

      g_strv_builder_add (notices, notice);
    }
  return g_strv_builder_end (notices);
}

/* Formulas find names in any letter case, so a name must differ in more than that. */
gboolean
ballast_derived_metrics_check_name (BallastDerivedMetrics *self, guint position, const char *name, GError **error)
{
  guint n_stored = ballast_trial_get_n_metrics (self->base);

  if (*name == '\0' || strpbrk (name, "{}") != NULL)
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_FORMULA,
                           *name == '\0' ? _ ("The metric needs a name.") : _ ("A name cannot hold braces."));
      return FALSE;
    }

  for (guint i = 0; i < n_stored + self->definitions->len; i++)
    {
      const char *other = i < n_stored ? ballast_metric_get_name (ballast_trial_get_metric (self->base, i))
                                       : ballast_derived_metrics_get (self, i - n_stored)->name;

      if ((i < n_stored || i - n_stored != position) && g_ascii_strcasecmp (name, other) == 0)
        {
          g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_FORMULA, _ ("There already is a metric “%s”."), other);
          return FALSE;
        }
    }
  return TRUE;
}

static void
notice_failure (BallastDerivedMetrics *self, const GError *error)
{
  replace_text (
      &self->storage_notice,
      g_strdup_printf (_ ("Changes to derived metrics last only until this tab is closed. %s"), error->message));
}

static void store_first_in_library (BallastDerivedMetrics *self);

static void
stored_in_library (GObject *source, GAsyncResult *result, gpointer user_data)
{
  BallastDerivedMetrics *self = BALLAST_DERIVED_METRICS (source);
  g_autoptr (GError) error = NULL;

  g_strfreev (g_queue_pop_head (&self->changes));
  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      /* What follows may count on it, as forgetting a metric's old name does. */
      g_queue_clear_full (&self->changes, (GDestroyNotify) g_strfreev);
      notice_failure (self, error);
      g_signal_emit (self, changed_signal, 0);
    }
  if (self->changes.length > 0)
    store_first_in_library (self);
  if (user_data != NULL)
    g_application_release (user_data);
}

static void
store_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  char **change = data;
  gint64 id = 0;
  BallastLibrary *library = ballast_library_of_trial (BALLAST_DERIVED_METRICS (source)->base, &id);
  GError *error = NULL;

  if (change[1] != NULL ? ballast_library_save_metric (library, id, change[0], change[1], &error)
                        : ballast_library_remove_metric (library, id, change[0], &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

/* A library may have to wait for another writer, so its changes are made in a thread, one after the other. */
static void
store_first_in_library (BallastDerivedMetrics *self)
{
  GApplication *application = g_application_get_default ();
  g_autoptr (GTask) task = g_task_new (self, NULL, stored_in_library, application);

  if (application != NULL)
    g_application_hold (application);
  g_task_set_task_data (task, g_queue_peek_head (&self->changes), NULL);
  ballast_run_task (task, store_in_thread);
}

/* With %NULL for @formula, forgets the metric. Returns FALSE if that is known to have failed. */
static gboolean
store (BallastDerivedMetrics *self, const char *name, const char *formula)
{
  const char *profile = ballast_trial_get_path (self->base);
  g_autoptr (GError) error = NULL;

  if (ballast_library_of_trial (self->base, NULL) != NULL)
    {
      g_queue_push_tail (&self->changes, g_strdupv ((char *[]){ (char *) name, (char *) formula, NULL }));
      if (self->changes.length == 1)
        store_first_in_library (self);
      return TRUE;
    }

  if (formula != NULL ? ballast_saved_save_metric (self->saved, profile, name, formula, &error)
                      : ballast_saved_remove_metric (self->saved, profile, name, &error))
    return TRUE;

  notice_failure (self, error);
  return FALSE;
}

static void
rename_in_formulas (BallastDerivedMetrics *self, const BallastDefinition *renamed, const char *name)
{
  /* A constant stands in for it, as it may be the one that does not fit. */
  g_autoptr (BallastTrial) trial = ballast_trial_derive (self->base, renamed->name, "0", NULL, NULL);

  for (guint i = 0; trial != NULL && i < self->definitions->len; i++)
    {
      BallastDefinition *other = self->definitions->pdata[i];
      char *formula =
          ballast_trial_rename_in_formula (trial, other->formula, ballast_trial_get_n_metrics (self->base), name);

      if (formula != NULL)
        {
          replace_text (&other->formula, formula);
          store (self, other->name, formula);
        }
    }
}

void
ballast_derived_metrics_set (BallastDerivedMetrics *self, guint position, const char *name, const char *formula)
{
  g_autoptr (BallastTrial) others = ballast_derived_metrics_apply (self, self->base, position);
  BallastDefinition *definition =
      position != BALLAST_NONE ? self->definitions->pdata[position] : append_definition (self, name, formula);

  replace_text (&definition->formula, ballast_trial_spell_out_formula (others, formula));

  gboolean is_stored = store (self, name, definition->formula);

  if (!g_str_equal (name, definition->name))
    {
      rename_in_formulas (self, definition, name);
      if (is_stored)
        store (self, definition->name, NULL);
      replace_text (&definition->name, g_strdup (name));
    }
  announce_change (self);
}

void
ballast_derived_metrics_remove (BallastDerivedMetrics *self, guint position)
{
  g_auto (GStrv) dependents = ballast_derived_metrics_list_dependents (self, position);

  for (guint i = self->definitions->len; i-- > 0;)
    {
      const char *name = ballast_derived_metrics_get (self, i)->name;

      if (i == position || g_strv_contains ((const char *const *) dependents, name))
        {
          store (self, name, NULL);
          g_ptr_array_remove_index (self->definitions, i);
        }
    }
  announce_change (self);
}

guint
ballast_derived_metrics_get_length (BallastDerivedMetrics *self)
{
  return self->definitions->len;
}

const BallastDefinition *
ballast_derived_metrics_get (BallastDerivedMetrics *self, guint position)
{
  g_return_val_if_fail (position < self->definitions->len, NULL);

  return self->definitions->pdata[position];
}

guint
ballast_derived_metrics_find (BallastDerivedMetrics *self, const char *name)
{
  for (guint i = 0; i < self->definitions->len; i++)
    if (g_str_equal (name, ballast_derived_metrics_get (self, i)->name))
      return i;
  return BALLAST_NONE;
}

static void
ballast_derived_metrics_finalize (GObject *object)
{
  BallastDerivedMetrics *self = BALLAST_DERIVED_METRICS (object);

  g_object_unref (self->base);
  g_object_unref (self->saved);
  g_ptr_array_unref (self->definitions);
  g_free (self->storage_notice);

  G_OBJECT_CLASS (ballast_derived_metrics_parent_class)->finalize (object);
}

static void
ballast_derived_metrics_class_init (BallastDerivedMetricsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_derived_metrics_finalize;
  changed_signal =
      g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ballast_derived_metrics_init (BallastDerivedMetrics *self)
{
  self->definitions = g_ptr_array_new_with_free_func (definition_free);
}

BallastDerivedMetrics *
ballast_derived_metrics_new (BallastTrial *base, BallastSaved *saved)
{
  BallastDerivedMetrics *self = g_object_new (BALLAST_TYPE_DERIVED_METRICS, NULL);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) pairs = g_strdupv ((GStrv) ballast_library_get_metrics_of_trial (base))
                             ?: ballast_saved_list_metrics (saved, ballast_trial_get_path (base), &error);

  self->base = g_object_ref (base);
  self->saved = g_object_ref (saved);
  if (pairs == NULL)
    self->storage_notice = g_strdup_printf (_ ("Saved derived metrics cannot be read. %s"), error->message);
  for (guint i = 0; pairs != NULL && pairs[i] != NULL; i += 2)
    append_definition (self, pairs[i], pairs[i + 1]);
  announce_change (self);
  return self;
}
