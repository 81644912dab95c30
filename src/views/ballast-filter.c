/* A filter's rules, and what they match. */

#include "views/ballast-filter-private.h"
#include "views/ballast-pattern-private.h"

typedef struct
{
  BallastFilterAction action;
  BallastFilterField field;
  char *pattern;
} Rule;

struct _BallastFilter
{
  GObject parent_instance;

  GArray *rules;
};

G_DEFINE_FINAL_TYPE (BallastFilter, ballast_filter, G_TYPE_OBJECT)

static void
rule_clear (gpointer rule)
{
  g_free (((Rule *) rule)->pattern);
}

static void
ballast_filter_finalize (GObject *object)
{
  g_array_unref (BALLAST_FILTER (object)->rules);

  G_OBJECT_CLASS (ballast_filter_parent_class)->finalize (object);
}

static void
ballast_filter_class_init (BallastFilterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_filter_finalize;
}

static void
ballast_filter_init (BallastFilter *self)
{
  self->rules = g_array_new (FALSE, FALSE, sizeof (Rule));
  g_array_set_clear_func (self->rules, rule_clear);
}

/**
 * ballast_filter_new:
 *
 * Returns: (transfer full): a filter without rules
 */
BallastFilter *
ballast_filter_new (void)
{
  return g_object_new (BALLAST_TYPE_FILTER, NULL);
}

static void
add_names (BallastFilter *self, BallastFilterAction action, const char *patterns)
{
  g_auto (GStrv) list = g_strsplit (patterns, " ", -1);

  for (guint i = 0; list[i] != NULL; i++)
    ballast_filter_add_rule (self, action, BALLAST_FILTER_NAME, list[i]);
}

/**
 * ballast_filter_new_for_runtimes:
 *
 * Returns: (transfer full): a filter that keeps a program's calls to MPI and to other runtimes, but not their insides
 */
BallastFilter *
ballast_filter_new_for_runtimes (void)
{
  /* Calls that never lead back into the program. Lower-case MPI names are spelled out: programs have their own. */
  static const char leaves[] =
      "MPI_* PMPI_* pmpi_* ompi_*_f mpi_init* mpi_finalize* mpi_send* mpi_isend* mpi_recv* mpi_irecv* mpi_wait* mpi_test* "
      "mpi_barrier* mpi_bcast* mpi_reduce* mpi_allreduce* mpi_allgather* mpi_alltoall* mpi_gather* mpi_scatter* "
      "opal_progress* progress_engine psm2_* ips_ptl_* "
      "GOMP_critical_* GOMP_atomic_* GOMP_loop_*_next GOMP_loop_*_start __kmpc_critical* __kmpc_dispatch_* "
      "pthread_mutex_* pthread_cond_* pthread_barrier_* pthread_join "
      "cudaMemcpy* cudaMalloc* cudaFree* cuda*Synchronize hipMemcpy* hipMalloc* hipFree* hip*Synchronize";

  /* Frames that stand between the program's own. */
  static const char trampolines[] =
      "_start __libc_start_main* __libc_start_call_main start_thread clone clone3 __clone __clone3 monitor_main "
      "monitor_begin_thread gomp_thread_start GOMP_parallel GOMP_parallel_loop* GOMP_parallel_sections "
      "__kmpc_fork_call __kmp_fork_call __kmp_invoke_* __kmp_launch_* __kmp_api_GOMP_parallel* __kmp_GOMP_*";
  BallastFilter *self = ballast_filter_new ();

  add_names (self, BALLAST_FILTER_HIDE_BELOW, leaves);
  add_names (self, BALLAST_FILTER_HIDE, trampolines);
  return self;
}

void
ballast_filter_add_rule (BallastFilter *self, BallastFilterAction action, BallastFilterField field, const char *pattern)
{
  g_return_if_fail (BALLAST_IS_FILTER (self) && pattern != NULL);
  g_return_if_fail (action <= BALLAST_FILTER_HIDE_SUBTREE && field <= BALLAST_FILTER_GROUP);

  Rule rule = { action, field, g_strstrip (g_utf8_make_valid (pattern, -1)) };

  g_array_append_val (self->rules, rule);
}

void
ballast_filter_add_rules_of (BallastFilter *self, BallastFilter *other)
{
  g_return_if_fail (BALLAST_IS_FILTER (other) && other != self);

  for (guint i = 0; i < other->rules->len; i++)
    {
      const Rule *rule = &g_array_index (other->rules, Rule, i);

      ballast_filter_add_rule (self, rule->action, rule->field, rule->pattern);
    }
}

void
ballast_filter_remove_rule (BallastFilter *self, guint rule)
{
  g_return_if_fail (rule < ballast_filter_get_n_rules (self));

  g_array_remove_index (self->rules, rule);
}

guint
ballast_filter_get_n_rules (BallastFilter *self)
{
  g_return_val_if_fail (BALLAST_IS_FILTER (self), 0);

  return self->rules->len;
}

/**
 * ballast_filter_get_rule:
 * @self: a filter
 * @rule: a rule's position
 * @action: (out) (optional): what it does
 * @field: (out) (optional): what it looks at
 *
 * Returns: its pattern
 */
const char *
ballast_filter_get_rule (BallastFilter *self, guint rule, BallastFilterAction *action, BallastFilterField *field)
{
  g_return_val_if_fail (rule < ballast_filter_get_n_rules (self), NULL);

  const Rule *at = &g_array_index (self->rules, Rule, rule);

  if (action != NULL)
    *action = at->action;
  if (field != NULL)
    *field = at->field;
  return at->pattern;
}

/**
 * ballast_filter_take_field:
 * @text: a pattern that may start with `file:`, `module:` or `group:`; a C++ scope such as `file::open` is a name
 * @field: (out): what the pattern looks at
 *
 * Returns: the rest of @text
 */
const char *
ballast_filter_take_field (const char *text, BallastFilterField *field)
{
  g_return_val_if_fail (text != NULL && field != NULL, NULL);

  static const char *const prefixes[] = { "name:", "file:", "module:", "group:" };

  for (*field = BALLAST_FILTER_NAME; *field <= BALLAST_FILTER_GROUP; (*field)++)
    if (g_str_has_prefix (text, prefixes[*field]) && text[strlen (prefixes[*field])] != ':')
      return text + strlen (prefixes[*field]);
  *field = BALLAST_FILTER_NAME;
  return text;
}

/**
 * ballast_filter_escape:
 * @text: a name, such as `operator*`
 *
 * Returns: (transfer full): a pattern in which each of its characters means itself
 */
char *
ballast_filter_escape (const char *text)
{
  g_return_val_if_fail (text != NULL, NULL);

  GString *pattern = g_string_new (NULL);

  for (const char *at = text; *at != '\0'; at++)
    g_string_append_printf (pattern, "%s%c", strchr (BALLAST_PATTERN_ESCAPES, *at) != NULL ? "\\" : "", *at);
  return g_string_free (pattern, FALSE);
}

BallastVerdict *
ballast_filter_judge (BallastFilter *self, BallastTrial *trial)
{
  static const guint8 effects[] = {
    [BALLAST_FILTER_HIDE] = BALLAST_HIDES_SELF,
    [BALLAST_FILTER_HIDE_BELOW] = BALLAST_HIDES_BELOW,
    [BALLAST_FILTER_HIDE_SUBTREE] = BALLAST_HIDES_BOTH,
  };
  BallastVerdict *verdicts = g_new0 (BallastVerdict, trial->symbols->len + 1);

  for (guint i = 0; i < self->rules->len; i++)
    {
      const Rule *rule = &g_array_index (self->rules, Rule, i);
      BallastPattern pattern = ballast_pattern_compile (rule->field, rule->pattern);

      for (guint symbol = 0; symbol < trial->symbols->len; symbol++)
        if (ballast_pattern_matches (&pattern, ballast_trial_peek_symbol (trial, symbol)))
          {
            verdicts[symbol].on_frames |= effects[rule->action];
            verdicts[symbol].on_others |= rule->field == BALLAST_FILTER_NAME ? effects[rule->action] : 0;
          }
      ballast_pattern_clear (&pattern);
    }
  return verdicts;
}

/**
 * ballast_filter_count_matches:
 * @trial: a trial
 * @field: what the pattern looks at
 * @pattern: a rule's pattern
 *
 * Returns: how many scopes it hits; a procedure that stands in no call path counts as one
 */
guint
ballast_filter_count_matches (BallastTrial *trial, BallastFilterField field, const char *pattern)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (trial) && pattern != NULL, 0);

  g_autoptr (BallastFilter) filter = ballast_filter_new ();

  ballast_filter_add_rule (filter, BALLAST_FILTER_HIDE, field, pattern);
  return ballast_filter_count_scopes (filter, trial);
}

/**
 * ballast_filter_count_scopes:
 * @self: a filter
 * @trial: a trial
 *
 * Returns: how many scopes any of its rules hits
 */
guint
ballast_filter_count_scopes (BallastFilter *self, BallastTrial *trial)
{
  g_return_val_if_fail (BALLAST_IS_FILTER (self) && BALLAST_IS_TRIAL (trial), 0);

  g_autofree BallastVerdict *verdicts = ballast_filter_judge (self, trial);
  g_autofree guint8 *is_counted = g_new0 (guint8, trial->symbols->len + 1);
  const BallastScopes *scopes = &trial->scopes;
  guint n_matches = 0;

  /* The procedure table comes first, and so is seen last. */
  for (guint i = scopes->length; i-- > 0;)
    {
      const BallastScope *scope = &scopes->at[i];

      if (scope->slot == BALLAST_NONE || !ballast_verdict_on (verdicts, scope))
        continue;
      n_matches += scope->parent != scopes->roots[BALLAST_ACCOUNT_PROCEDURES] || !is_counted[scope->symbol];
      is_counted[scope->symbol] = TRUE;
    }
  return n_matches;
}
