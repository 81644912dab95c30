/* A filter's rules, and what they match. */

#include "views/ballast-filter-private.h"

#define ESCAPED_CHARACTERS "*?\\"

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
    g_string_append_printf (pattern, "%s%c", strchr (ESCAPED_CHARACTERS, *at) != NULL ? "\\" : "", *at);
  return g_string_free (pattern, FALSE);
}

/* GLib's patterns have no escapes, so control characters stand for a literal `*` and `?`, there and in the names. */
typedef struct
{
  GPatternSpec *spec;
  gboolean has_stand_ins;
} Pattern;

static char
get_stand_in (char character)
{
  return (char) (character == '*' ? '\1' : character == '?' ? '\2' : character);
}

static Pattern
compile_pattern (const char *text)
{
  g_autoptr (GString) plain = g_string_new (NULL);
  gboolean has_stand_ins = FALSE;

  for (const char *at = text; *at != '\0'; at++)
    if (*at == '\\' && at[1] != '\0' && strchr (ESCAPED_CHARACTERS, at[1]) != NULL)
      {
        g_string_append_c (plain, get_stand_in (*++at));
        has_stand_ins = TRUE;
      }
    else
      g_string_append_c (plain, *at);
  return (Pattern){ g_pattern_spec_new (plain->str), has_stand_ins };
}

static gboolean
matches_text (const Pattern *pattern, const char *text)
{
  g_autofree char *copy = pattern->has_stand_ins ? g_strdup (text) : NULL;

  for (char *at = copy; at != NULL && *at != '\0'; at++)
    *at = get_stand_in (*at);
  return g_pattern_spec_match_string (pattern->spec, copy != NULL ? copy : text);
}

static gboolean
matches_path (const Pattern *pattern, const char *path)
{
  const char *slash = path != NULL ? strrchr (path, '/') : NULL;

  return path != NULL && (matches_text (pattern, path) || (slash != NULL && matches_text (pattern, slash + 1)));
}

static gboolean
matches_group (const Pattern *pattern, const char *groups)
{
  g_auto (GStrv) names = g_strsplit (groups != NULL ? groups : "", "|", -1);

  for (guint i = 0; names[i] != NULL; i++)
    if (matches_text (pattern, names[i]))
      return TRUE;
  return FALSE;
}

static gboolean
matches (const Pattern *pattern, BallastFilterField field, const BallastSymbol *symbol)
{
  switch (field)
    {
    case BALLAST_FILTER_FILE:
      return matches_path (pattern, symbol->file);
    case BALLAST_FILTER_MODULE:
      return matches_path (pattern, symbol->module);
    case BALLAST_FILTER_GROUP:
      return matches_group (pattern, symbol->groups);
    default:
      return matches_text (pattern, symbol->name) ||
             (symbol->full_name != symbol->name && matches_text (pattern, symbol->full_name));
    }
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
      Pattern pattern = compile_pattern (rule->pattern);

      for (guint symbol = 0; symbol < trial->symbols->len; symbol++)
        if (matches (&pattern, rule->field, ballast_trial_peek_symbol (trial, symbol)))
          {
            verdicts[symbol].on_frames |= effects[rule->action];
            verdicts[symbol].on_others |= rule->field == BALLAST_FILTER_NAME ? effects[rule->action] : 0;
          }
      g_pattern_spec_free (pattern.spec);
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
