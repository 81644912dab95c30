#include "analysis/ballast-case-private.h"
#include "model/ballast-locale-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_RELATED_MEMBERS 5

struct _BallastFinding
{
  GObject parent_instance;

  char *rule;
  char *title;
  char *message;
  char *portable_message;
  gboolean is_about_run;
  guint symbol;
  char *scope;
  GArray *related;
  guint n_threads;
  guint worst_thread;
  double cv;
  double share;
  double saving;
  double start;
  guint context;
  BallastSeries *series;
  char *series_title;
};

G_DEFINE_FINAL_TYPE (BallastFinding, ballast_finding, G_TYPE_OBJECT)

static void
ballast_finding_finalize (GObject *object)
{
  BallastFinding *self = BALLAST_FINDING (object);

  g_free (self->rule);
  g_free (self->scope);
  g_free (self->title);
  g_free (self->message);
  g_free (self->portable_message);
  g_array_unref (self->related);
  g_clear_object (&self->series);
  g_free (self->series_title);

  G_OBJECT_CLASS (ballast_finding_parent_class)->finalize (object);
}

static void
ballast_finding_class_init (BallastFindingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_finding_finalize;
}

static void
ballast_finding_init (BallastFinding *self)
{
  self->related = ballast_index_array_new ();
}

static char *
fill_in (BallastCase *fired, const char *text, BallastView *callers)
{
  return ballast_case_fill_in (fired, fired->rule->is_default ? _ (text) : text, callers);
}

static char *
write_title (BallastCase *fired, BallastView *callers)
{
  char *title = fired->rule->title != NULL ? fill_in (fired, fired->rule->title, callers) : NULL;
  g_autofree char *scope = ballast_case_fill_in (fired, "{scope}", callers);

  return title != NULL ? title : g_strdup_printf ("%s: %s", fired->rule->name, scope);
}

/* A sentence that needs a fact which is not known is left out. */
static char *
write_message (BallastCase *fired, BallastView *callers)
{
  g_autoptr (GString) message = g_string_new (NULL);

  for (guint i = 0; i < fired->rule->sentences->len; i++)
    {
      const char *text = fired->rule->sentences->pdata[i];
      g_autofree char *sentence = *text != '\0' ? fill_in (fired, text, callers) : NULL;

      if (sentence != NULL)
        g_string_append_printf (message, "%s%s", message->len > 0 ? " " : "", sentence);
    }
  if (message->len > 0 && fired->rule->subject != BALLAST_SUBJECT_INSTRUMENTATION &&
      ballast_analysis_lacks_marked_waits (fired->analysis))
    g_string_append_printf (message, " %s",
                            _ ("The program marks no waits, so this may be time spent waiting for other threads."));
  return message->len > 0 ? g_strdup (message->str) : write_title (fired, callers);
}

static char *
write_portable_message (BallastCase *fired, BallastView *callers)
{
  G_GNUC_UNUSED g_autoptr (BallastPlainLocale) locale = ballast_plain_locale_enter ();

  return write_message (fired, callers);
}

static void
relate_symbol (BallastFinding *self, guint symbol)
{
  for (guint i = 0; i < self->related->len; i++)
    if (ballast_index_at (self->related, i) == symbol)
      return;
  if (symbol != BALLAST_NONE)
    ballast_index_array_add (self->related, symbol);
}

static void
relate (BallastFinding *self, BallastCase *fired, const guint32 *procedures, guint n_procedures)
{
  for (guint i = 0; i < n_procedures; i++)
    if (procedures[i] != BALLAST_NONE && procedures[i] != fired->procedure)
      relate_symbol (self, ballast_analysis_procedure (fired->analysis, procedures[i])->symbol);
}

BallastFinding *
ballast_finding_new (BallastCase *fired, BallastView *callers)
{
  BallastFinding *self = g_object_new (BALLAST_TYPE_FINDING, NULL);
  BallastSubject subject = fired->rule->subject;
  GArray *lists[] = { fired->waits, fired->alike, fired->opposite, fired->throttled, fired->members };

  self->rule = g_strdup (fired->rule->name);
  self->title = write_title (fired, callers);
  self->message = write_message (fired, callers);
  self->portable_message = write_portable_message (fired, callers);
  self->is_about_run = subject == BALLAST_SUBJECT_WAITING || subject == BALLAST_SUBJECT_INSTRUMENTATION;
  self->symbol = ballast_analysis_procedure (fired->analysis, fired->procedure)->symbol;
  self->scope = g_strdup (ballast_trial_get_symbol_name (fired->analysis->trial, self->symbol));
  self->n_threads = (guint) fired->facts[BALLAST_FACT_THREADS];
  self->worst_thread = fired->worst;
  self->cv = fired->facts[BALLAST_FACT_CV];
  self->share = fired->facts[BALLAST_FACT_SHARE];
  self->start = fired->facts[BALLAST_FACT_START];
  self->context = fired->context;
  self->saving = fired->facts[BALLAST_FACT_SAVING];
  g_set_object (&self->series, fired->series);
  self->series_title = subject == BALLAST_SUBJECT_WAITING       ? g_strdup (_ ("Waiting"))
                       : subject == BALLAST_SUBJECT_SERIAL_WORK ? g_strdup (_ ("Serial work"))
                                                                : ballast_case_fill_in (fired, "{scope}", callers);

  /* The other procedures of a serial section are the cause itself, and its message names them. */
  relate (self, fired, &fired->parent, 1);
  for (guint i = 0; i < fired->waits->len; i++)
    relate_symbol (self, ballast_find_enclosing_wait (fired->analysis, ballast_index_at (fired->waits, i), callers));
  for (guint i = 0; i < G_N_ELEMENTS (lists) - (subject == BALLAST_SUBJECT_SERIAL_WORK); i++)
    relate (self, fired, (const guint32 *) lists[i]->data, MIN (lists[i]->len, MAX_RELATED_MEMBERS));
  return self;
}

const char *
ballast_finding_get_rule (BallastFinding *self)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self), NULL);

  return self->rule;
}

const char *
ballast_finding_get_title (BallastFinding *self)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self), NULL);

  return self->title;
}

const char *
ballast_finding_get_message (BallastFinding *self)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self), NULL);

  return self->message;
}

const char *
ballast_finding_get_portable_message (BallastFinding *self)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self), NULL);

  return self->portable_message;
}

guint
ballast_finding_get_symbol (BallastFinding *self)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self), BALLAST_NONE);

  return self->symbol;
}

/**
 * ballast_finding_get_scope:
 * @self: a finding
 *
 * Returns: the name of the procedure that it is about
 */
const char *
ballast_finding_get_scope (BallastFinding *self)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self), NULL);

  return self->scope;
}

/**
 * ballast_finding_get_related:
 * @self: a finding
 * @n_symbols: (out): their number
 *
 * Returns: (array length=n_symbols) (transfer none): the waits that mirror it, then the procedures that share its cause
 */
const guint *
ballast_finding_get_related (BallastFinding *self, guint *n_symbols)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self) && n_symbols != NULL, NULL);

  *n_symbols = self->related->len;
  return (const guint *) self->related->data;
}

guint
ballast_finding_get_n_threads (BallastFinding *self)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self), 0);

  return self->n_threads;
}

guint
ballast_finding_get_worst_thread (BallastFinding *self)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self), BALLAST_NONE);

  return self->worst_thread;
}

double
ballast_finding_get_cv (BallastFinding *self)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self), NAN);

  return self->cv;
}

double
ballast_finding_get_share (BallastFinding *self)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self), NAN);

  return self->share;
}

double
ballast_finding_get_saving (BallastFinding *self)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self), NAN);

  return self->saving;
}

/**
 * ballast_finding_get_series:
 * @self: a finding
 *
 * Returns: (transfer none) (nullable): the cost that it is about, on each thread
 */
BallastSeries *
ballast_finding_get_series (BallastFinding *self)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self), NULL);

  return self->series;
}

const char *
ballast_finding_get_series_title (BallastFinding *self)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self), NULL);

  return self->series_title;
}

/**
 * ballast_finding_get_context:
 * @self: a finding
 * @start: (out) (optional): when the drift began, in seconds
 *
 * Returns: the context whose signatures show a drift; %BALLAST_NONE for any other finding
 */
guint
ballast_finding_get_context (BallastFinding *self, double *start)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self), BALLAST_NONE);

  if (start != NULL)
    *start = self->start;
  return self->context;
}

/**
 * ballast_finding_is_about_run:
 * @self: a finding
 *
 * Returns: whether it is about the whole run, so that its procedure is only the one that adds most to it
 */
gboolean
ballast_finding_is_about_run (BallastFinding *self)
{
  g_return_val_if_fail (BALLAST_IS_FINDING (self), FALSE);

  return self->is_about_run;
}
