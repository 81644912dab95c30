#pragma once

#include "analysis/ballast-rules.h"
#include "model/ballast-formula-private.h"
#include "model/ballast-trial-private.h"
#include "views/ballast-pattern-private.h"

G_BEGIN_DECLS

/* What a rule is tried on. */
typedef enum
{
  BALLAST_SUBJECT_PROCEDURE,
  BALLAST_SUBJECT_NESTED_PAIR,
  BALLAST_SUBJECT_SERIAL_WORK,
  BALLAST_SUBJECT_WAITING,
  BALLAST_SUBJECT_INSTRUMENTATION,
  BALLAST_SUBJECT_DRIFT,
  BALLAST_N_SUBJECTS,
} BallastSubject;

/* What a rule can ask about its subject: numbers, and after them words, which only its messages can use. */
typedef enum
{
  BALLAST_FACT_RUNTIME,
  BALLAST_FACT_YARDSTICK,
  BALLAST_FACT_SECOND,
  BALLAST_FACT_ALL_THREADS,
  BALLAST_FACT_LOAD_BALANCE,
  BALLAST_FACT_COMMUNICATION,
  BALLAST_FACT_PARALLEL,
  BALLAST_FACT_THREADS,
  BALLAST_FACT_MEAN,
  BALLAST_FACT_MIN,
  BALLAST_FACT_MAX,
  BALLAST_FACT_DEVIATION,
  BALLAST_FACT_CV,
  BALLAST_FACT_RATIO,
  BALLAST_FACT_SHARE,
  BALLAST_FACT_SAVING,
  BALLAST_FACT_ALIKE_SAVING,
  BALLAST_FACT_CALLS,
  BALLAST_FACT_IS_WAITING,
  BALLAST_FACT_IS_THROTTLED,
  BALLAST_FACT_IS_CLAIMED,
  BALLAST_FACT_MEDIAN,
  BALLAST_FACT_OUTLIERS,
  BALLAST_FACT_IDLE,
  BALLAST_FACT_WORST_CALLS,
  BALLAST_FACT_PARENT_MEAN,
  BALLAST_FACT_PARENT_CV,
  BALLAST_FACT_PARENT_SHARE,
  BALLAST_FACT_CORRELATION,
  BALLAST_FACT_CV_IN_PROCESS,
  BALLAST_FACT_SERIAL,
  BALLAST_FACT_WAITING,
  BALLAST_FACT_EXPLAINED,
  BALLAST_FACT_UNEXPLAINED,
  BALLAST_FACT_GPU_WAITING,
  BALLAST_FACT_THROTTLED,
  BALLAST_FACT_SHORT_CALLS,
  BALLAST_FACT_FROM,
  BALLAST_FACT_GROWS_TO,
  BALLAST_FACT_FALLS_TO,
  BALLAST_FACT_CHANGE,
  BALLAST_FACT_EXCESS,
  BALLAST_FACT_START,
  BALLAST_FACT_PEAKS,
  BALLAST_N_NUMBERS,

  BALLAST_FACT_SAVING_SHARE = BALLAST_N_NUMBERS,
  BALLAST_FACT_WHOLE,
  BALLAST_FACT_SCOPE,
  BALLAST_FACT_WHO,
  BALLAST_FACT_WORST,
  BALLAST_FACT_HOST,
  BALLAST_FACT_OUTLIER_THREADS,
  BALLAST_FACT_OUTLIER_HOST,
  BALLAST_FACT_OTHER_THREADS,
  BALLAST_FACT_ABSENT,
  BALLAST_FACT_RELATED,
  BALLAST_FACT_ALIKE,
  BALLAST_FACT_OPPOSITE,
  BALLAST_FACT_CALLERS,
  BALLAST_FACT_PARENT,
  BALLAST_FACT_MEMBERS,
  BALLAST_FACT_THROTTLED_NAMES,
  BALLAST_N_FACTS,
} BallastFact;

/* How a message writes a fact. */
typedef enum
{
  BALLAST_FACT_IS_COST,
  BALLAST_FACT_IS_COUNT,
  BALLAST_FACT_IS_PERCENTAGE,
  BALLAST_FACT_IS_RATIO,
  BALLAST_FACT_IS_SECONDS,
  BALLAST_FACT_IS_WORDS,
} BallastFactForm;

BallastFactForm ballast_fact_get_form (BallastFact fact);

/* BALLAST_N_FACTS if the subject has no such fact. */
BallastFact ballast_fact_find (BallastSubject subject, const char *name, gsize length);

/* The names of the subject's facts before @end, joined by commas. */
char *ballast_fact_list (BallastSubject subject, BallastFact end);

typedef struct
{
  char *name;
  BallastSubject subject;
  BallastFormula *condition; /* its operands are facts */
  BallastFormula *saving;    /* nullable */
  GPtrArray *scopes;         /* GPatternSpec; if there are any, the procedure's name must fit one */
  gboolean parent_waits;
  gboolean is_default; /* then its words are translated; a user's stay as written */
  char *title;
  GPtrArray *sentences;
} BallastRule;

void ballast_rule_free (BallastRule *self);

/* What a pattern says about the procedures that it matches. */
typedef enum
{
  BALLAST_MEANS_WORK,
  BALLAST_MEANS_WAIT,
  BALLAST_MEANS_START_STOP,
  BALLAST_MEANS_PROGRESS,
  BALLAST_MEANS_PARALLEL_REGION,
  BALLAST_MEANS_OUTSIDE,
  BALLAST_MEANS_GPU_METADATA,
  BALLAST_MEANS_GPU_WAIT,
  BALLAST_MEANS_NOTHING,
} BallastMeaning;

typedef struct
{
  BallastMeaning meaning;
  BallastPattern glob;
} BallastMeaningPattern;

struct _BallastRules
{
  GObject parent_instance;

  GPtrArray *rules;
  GArray *patterns;
};

/* Adds to @self what the text holds, up to a mistake. */
gboolean ballast_rules_parse (BallastRules *self, const char *text, const char *source, GError **error);

/* Of the meanings from @first to @last, that of the last pattern that matches. */
BallastMeaning ballast_rules_interpret (BallastRules *self, const BallastSymbol *symbol, BallastMeaning first,
                                        BallastMeaning last);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastRule, ballast_rule_free)

G_END_DECLS
