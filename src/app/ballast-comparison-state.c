#include "app/ballast-comparison-state-private.h"

#include <glib/gi18n.h>

#include "app/ballast-user-rules.h"
#include "app/ballast-short-names.h"
#include "formats/ballast-source-notice-private.h"

G_DEFINE_FINAL_TYPE (BallastComparisonState, ballast_comparison_state, G_TYPE_OBJECT)

enum
{
  PROP_OTHER = 1,
  PROP_SHOWS_BASELINE,
  PROP_SHOWS_BOTH_SIDES,
  PROP_SHOWS_CALLS,
  N_PROPS,
};

/* Derived metrics change their places, and stored ones can share a name. */
typedef struct
{
  guint metric;
  char *name;
} Pair;

static void
pair_free (gpointer pair)
{
  g_free (((Pair *) pair)->name);
  g_free (pair);
}

BallastTrialLens *
ballast_comparison_state_get_lens (BallastComparisonState *self, guint trial)
{
  return g_ptr_array_index (self->lenses, trial);
}

BallastTrialState *
ballast_comparison_state_get_trial_state (BallastComparisonState *self, guint trial)
{
  return ballast_trial_lens_get_state (ballast_comparison_state_get_lens (self, trial));
}

static BallastTrialState *
get_baseline (BallastComparisonState *self)
{
  return ballast_comparison_state_get_trial_state (self, 0);
}

static const char *
get_metric_name (BallastTrial *trial, guint metric)
{
  return metric < ballast_trial_get_n_metrics (trial)
             ? ballast_metric_get_name (ballast_trial_get_metric (trial, metric))
             : NULL;
}

static char *
dup_pair_key (BallastComparisonState *self, guint trial)
{
  BallastTrialState *baseline = get_baseline (self);

  return g_strdup_printf (
      "%u:%s", trial,
      get_metric_name (ballast_trial_state_get_trial (baseline), ballast_trial_state_get_measure (baseline)->metric));
}

guint
ballast_comparison_state_get_pair (BallastComparisonState *self, guint trial)
{
  g_autofree char *key = dup_pair_key (self, trial);
  const Pair *pair = g_hash_table_lookup (self->pairs, key);
  BallastTrial *shown = ballast_comparison_get_trial (self->comparison, trial);

  if (pair == NULL)
    return BALLAST_NONE;
  if (g_strcmp0 (get_metric_name (shown, pair->metric), pair->name) == 0)
    return pair->metric;
  for (guint metric = 0; metric < ballast_trial_get_n_metrics (shown); metric++)
    if (g_str_equal (get_metric_name (shown, metric), pair->name))
      return metric;
  return BALLAST_NONE;
}

static BallastPairing *
create_pairing (BallastComparisonState *self, BallastStatistic statistic, GError **error)
{
  BallastMeasure measure = { ballast_trial_state_get_measure (get_baseline (self))->metric, statistic, 0 };
  g_autofree guint *metrics = g_new (guint, self->lenses->len);

  for (guint trial = 0; trial < self->lenses->len; trial++)
    metrics[trial] = trial > 0 ? ballast_comparison_state_get_pair (self, trial) : measure.metric;
  return ballast_pairing_new (self->comparison, &measure, metrics, self->lenses->len, error);
}

static void baseline_changed (BallastComparisonState *self);

/* A statistic that a trial lacks gives way to one that all have. */
static void
pair_metrics (BallastComparisonState *self)
{
  static const BallastStatistic fallbacks[] = { BALLAST_STATISTIC_MEAN, BALLAST_STATISTIC_SUM };
  BallastTrialState *baseline = get_baseline (self);

  g_clear_object (&self->pairing);
  g_clear_error (&self->pairing_error);
  self->pairing = create_pairing (self, ballast_trial_state_get_measure (baseline)->statistic, &self->pairing_error);
  for (guint i = 0; i < G_N_ELEMENTS (fallbacks) && self->pairing == NULL; i++)
    if ((self->pairing = create_pairing (self, fallbacks[i], NULL)) != NULL)
      {
        g_autoptr (GError) reason = g_steal_pointer (&self->pairing_error);

        g_signal_handlers_block_by_func (baseline, baseline_changed, self);
        g_object_set (baseline, "statistic", fallbacks[i], NULL);
        g_signal_handlers_unblock_by_func (baseline, baseline_changed, self);
        g_signal_emit_by_name (self, "refused", reason->message);
      }
}

static void
pair_and_announce (BallastComparisonState *self, gboolean is_new)
{
  gboolean was_paired = self->pairing != NULL;

  pair_metrics (self);
  if (is_new || was_paired != (self->pairing != NULL))
    g_signal_emit_by_name (self, "comparison-changed");
  g_signal_emit_by_name (self, "figures-changed");
}

/* Whether the baseline's measure is of the comparison that is shown. */
static gboolean
is_in_step (BallastComparisonState *self, BallastComparison *comparison)
{
  return ballast_comparison_get_trial (comparison, 0) == ballast_trial_state_get_trial (get_baseline (self));
}

static void
baseline_changed (BallastComparisonState *self)
{
  if (!is_in_step (self, self->comparison))
    return;
  if (self->pairing != NULL && ballast_measure_equal (ballast_pairing_get_measure (self->pairing, 0),
                                                      ballast_trial_state_get_measure (get_baseline (self))))
    g_signal_emit_by_name (self, "figures-changed");
  else
    pair_and_announce (self, FALSE);
}

void
ballast_comparison_state_show (BallastComparisonState *self, BallastComparison *comparison)
{
  /* Otherwise a newer one is on its way. */
  if (!is_in_step (self, comparison))
    return;
  if (g_set_object (&self->comparison, comparison))
    pair_and_announce (self, TRUE);
  else
    baseline_changed (self);
}

void
ballast_comparison_state_pair (BallastComparisonState *self, guint trial, guint metric)
{
  g_autofree char *key = dup_pair_key (self, trial);
  const char *name = get_metric_name (ballast_comparison_get_trial (self->comparison, trial), metric);

  if (name != NULL)
    g_hash_table_insert (self->pairs, g_steal_pointer (&key),
                         g_memdup2 (&(Pair){ metric, g_strdup (name) }, sizeof (Pair)));
  else
    g_hash_table_remove (self->pairs, key);
  if (is_in_step (self, self->comparison))
    pair_and_announce (self, FALSE);
}

static void
ballast_comparison_state_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  BallastComparisonState *self = BALLAST_COMPARISON_STATE (object);

  if (id == PROP_OTHER)
    g_value_set_uint (value, self->other);
  else if (id == PROP_SHOWS_BASELINE)
    g_value_set_boolean (value, self->shows_baseline);
  else
    g_value_set_boolean (value, id == PROP_SHOWS_CALLS ? self->shows_calls : self->shows_both_sides);
}

static void
ballast_comparison_state_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  BallastComparisonState *self = BALLAST_COMPARISON_STATE (object);

  if (id == PROP_OTHER)
    self->other = MIN (g_value_get_uint (value), self->lenses->len - 1);
  else if (id == PROP_SHOWS_BASELINE)
    self->shows_baseline = g_value_get_boolean (value);
  else
    {
      *(id == PROP_SHOWS_CALLS ? &self->shows_calls : &self->shows_both_sides) = g_value_get_boolean (value);
      g_signal_emit_by_name (self, "columns-changed");
    }
}

static void
ballast_comparison_state_finalize (GObject *object)
{
  BallastComparisonState *self = BALLAST_COMPARISON_STATE (object);

  g_clear_handle_id (&self->settling_idle, g_source_remove);
  ballast_worker_free (self->worker);
  g_clear_object (&self->view);
  g_clear_object (&self->pairing);
  g_clear_error (&self->pairing_error);
  g_hash_table_unref (self->pairs);
  g_object_unref (self->comparison);
  g_ptr_array_unref (self->sources);
  g_ptr_array_unref (self->lenses);
  g_object_unref (self->whole);

  G_OBJECT_CLASS (ballast_comparison_state_parent_class)->finalize (object);
}

static void
ballast_comparison_state_class_init (BallastComparisonStateClass *klass)
{
  static const char *const signals[] = { "comparison-changed", "figures-changed", "rules-changed", "selection-changed",
                                         "columns-changed" };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GParamSpec *properties[N_PROPS] = {
    [PROP_OTHER] = g_param_spec_uint ("other", NULL, NULL, 1, G_MAXUINT, 1, flags),
    [PROP_SHOWS_BASELINE] = g_param_spec_boolean ("shows-baseline", NULL, NULL, FALSE, flags),
    [PROP_SHOWS_BOTH_SIDES] = g_param_spec_boolean ("shows-both-sides", NULL, NULL, FALSE, flags),
    [PROP_SHOWS_CALLS] = g_param_spec_boolean ("shows-calls", NULL, NULL, FALSE, flags),
  };

  object_class->get_property = ballast_comparison_state_get_property;
  object_class->set_property = ballast_comparison_state_set_property;
  object_class->finalize = ballast_comparison_state_finalize;
  g_object_class_install_properties (object_class, N_PROPS, properties);

  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_new (signals[i], G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("refused", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
ballast_comparison_state_init (BallastComparisonState *self)
{
  self->lenses = g_ptr_array_new_with_free_func (g_object_unref);
  self->sources = g_ptr_array_new_with_free_func (g_object_unref);
  self->pairs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, pair_free);
  self->focus = self->row = BALLAST_NONE;
}

static void
rules_changed (BallastComparisonState *self)
{
  g_signal_emit_by_name (self, "rules-changed");
}

BallastComparisonState *
ballast_comparison_state_new (BallastComparison *whole)
{
  BallastComparisonState *self = g_object_new (BALLAST_TYPE_COMPARISON_STATE, NULL);

  self->whole = g_object_ref (whole);
  self->comparison = g_object_ref (whole);
  self->other = ballast_comparison_get_n_trials (whole) - 1;
  self->shows_both_sides = self->other == 1;
  ballast_comparison_state_add_lenses (self);
  g_object_set (get_baseline (self), "metric", ballast_pairing_choose_metric (whole), NULL);
  pair_metrics (self);

  g_signal_connect_object (get_baseline (self), "figures-changed", G_CALLBACK (baseline_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (ballast_user_rules_get_default (), "changed", G_CALLBACK (rules_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

static void
take_over_pairing (BallastComparisonState *self, BallastPairing *old, const guint *order)
{
  const BallastMeasure *measure = ballast_pairing_get_measure (old, order[0]);
  BallastTrial *old_trial = ballast_comparison_get_trial (ballast_pairing_get_comparison (old), order[0]);
  BallastTrial *trial = ballast_trial_state_get_trial (get_baseline (self));

  /* A derived metric that was borrowed from the old baseline is gone with it. */
  if (g_strcmp0 (get_metric_name (trial, measure->metric), get_metric_name (old_trial, measure->metric)) != 0)
    return;

  g_object_set (get_baseline (self), "metric", measure->metric, "statistic", measure->statistic, NULL);
  for (guint i = 1; i < self->lenses->len; i++)
    {
      guint metric = ballast_pairing_get_measure (old, order[i])->metric;

      if (metric !=
          ballast_pairing_suggest_metric (trial, measure->metric, ballast_comparison_get_trial (self->whole, i)))
        ballast_comparison_state_pair (self, i, metric);
    }
}

void
ballast_comparison_state_take_over (BallastComparisonState *self, BallastComparisonState *old, const guint *order)
{
  self->shows_both_sides = old->shows_both_sides;
  self->shows_calls = old->shows_calls;
  if (old->pairing != NULL)
    take_over_pairing (self, old->pairing, order);
  ballast_trial_lens_set_rules (self->lenses->pdata[0], ballast_trial_lens_get_rules (old->lenses->pdata[0]));
  ballast_trial_state_set_focus (
      get_baseline (self), ballast_trial_state_get_focus (ballast_comparison_state_get_trial_state (old, order[0])));
}

BallastComparison *
ballast_comparison_state_get_whole (BallastComparisonState *self)
{
  return self->whole;
}

BallastComparison *
ballast_comparison_state_get_comparison (BallastComparisonState *self)
{
  return self->comparison;
}

BallastPairing *
ballast_comparison_state_get_pairing (BallastComparisonState *self, GError **error)
{
  if (self->pairing == NULL)
    g_propagate_error (error, g_error_copy (self->pairing_error));
  return self->pairing;
}

BallastScale
ballast_comparison_state_get_scale (BallastComparisonState *self)
{
  return ballast_trial_state_get_scale (get_baseline (self));
}

BallastRules *
ballast_comparison_state_get_rules (BallastComparisonState *self)
{
  return ballast_user_rules_get_rules (ballast_user_rules_get_default ());
}

char *
ballast_comparison_state_dup_name (BallastComparisonState *self)
{
  g_autofree const char **labels = ballast_list_labels (self->whole);

  return ballast_name_comparison (labels);
}

char *
ballast_comparison_state_dup_subject (BallastComparisonState *self)
{
  g_autofree char *name = ballast_comparison_state_dup_name (self);

  if (self->focus == BALLAST_NONE)
    return g_steal_pointer (&name);
  return g_strdup_printf (_ ("%1$s, only inside %2$s"), name,
                          ballast_trial_get_symbol_name (ballast_comparison_get_trial (self->whole, 0), self->focus));
}

char *
ballast_comparison_state_attribute (BallastComparisonState *self, guint trial, const char *text)
{
  /* Translators: the name of a profile, and what is said about it. */
  return g_strdup_printf (_ ("%1$s: %2$s"), ballast_comparison_get_label (self->whole, trial), text);
}

GStrv
ballast_comparison_state_dup_notices (BallastComparisonState *self)
{
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();

  for (guint trial = 0; trial < self->lenses->len; trial++)
    {
      g_auto (GStrv) notices = ballast_trial_lens_dup_notices (self->lenses->pdata[trial]);

      for (guint i = 0; notices[i] != NULL; i++)
        {
          g_autofree char *text = ballast_comparison_state_attribute (self, trial, notices[i]);

          /* A comparison shows no source. */
          if (!ballast_is_source_notice (ballast_comparison_get_trial (self->whole, trial), notices[i]))
            g_strv_builder_add (all, text);
        }
    }
  return g_strv_builder_end (all);
}

guint
ballast_comparison_state_get_other (BallastComparisonState *self)
{
  return self->other;
}

gboolean
ballast_comparison_state_shows_both_sides (BallastComparisonState *self)
{
  return self->shows_both_sides;
}

gboolean
ballast_comparison_state_shows_calls (BallastComparisonState *self)
{
  return self->shows_calls;
}

BallastAlignedView *
ballast_comparison_state_get_selection (BallastComparisonState *self, guint *row)
{
  *row = self->row;
  return self->view;
}

void
ballast_comparison_state_select (BallastComparisonState *self, BallastAlignedView *view, guint row)
{
  if (view == self->view && row == self->row)
    return;

  g_set_object (&self->view, view);
  self->row = row;
  g_signal_emit_by_name (self, "selection-changed");
}
