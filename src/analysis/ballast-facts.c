/* What rules call each fact, and for which subjects it is known. */

#include "analysis/ballast-rules-private.h"

#define PROCEDURE (1U << BALLAST_SUBJECT_PROCEDURE)
#define PAIR (1U << BALLAST_SUBJECT_NESTED_PAIR)
#define SERIAL (1U << BALLAST_SUBJECT_SERIAL_WORK)
#define WAITING (1U << BALLAST_SUBJECT_WAITING)
#define INSTRUMENTATION (1U << BALLAST_SUBJECT_INSTRUMENTATION)
#define DRIFT (1U << BALLAST_SUBJECT_DRIFT)
#define COSTS (PROCEDURE | PAIR)
#define ALL ((1U << BALLAST_N_SUBJECTS) - 1)

static const struct
{
  const char *name;
  BallastFactForm form;
  guint subjects;
} facts[BALLAST_N_FACTS] = {
  [BALLAST_FACT_RUNTIME] = { "runtime", BALLAST_FACT_IS_COST, ALL },
  [BALLAST_FACT_YARDSTICK] = { "yardstick", BALLAST_FACT_IS_COST, ALL },
  [BALLAST_FACT_SECOND] = { "second", BALLAST_FACT_IS_COST, ALL },
  [BALLAST_FACT_ALL_THREADS] = { "all_threads", BALLAST_FACT_IS_COUNT, ALL },
  [BALLAST_FACT_LOAD_BALANCE] = { "load_balance", BALLAST_FACT_IS_PERCENTAGE, ALL & ~PAIR },
  [BALLAST_FACT_COMMUNICATION] = { "communication", BALLAST_FACT_IS_PERCENTAGE, ALL & ~PAIR },
  [BALLAST_FACT_PARALLEL] = { "parallel", BALLAST_FACT_IS_PERCENTAGE, ALL & ~PAIR },
  [BALLAST_FACT_THREADS] = { "threads", BALLAST_FACT_IS_COUNT, ALL },
  [BALLAST_FACT_MEAN] = { "mean", BALLAST_FACT_IS_COST, COSTS },
  [BALLAST_FACT_MIN] = { "min", BALLAST_FACT_IS_COST, COSTS },
  [BALLAST_FACT_MAX] = { "max", BALLAST_FACT_IS_COST, COSTS },
  [BALLAST_FACT_DEVIATION] = { "deviation", BALLAST_FACT_IS_COST, COSTS },
  [BALLAST_FACT_CV] = { "cv", BALLAST_FACT_IS_RATIO, COSTS },
  [BALLAST_FACT_RATIO] = { "ratio", BALLAST_FACT_IS_RATIO, COSTS },
  [BALLAST_FACT_SHARE] = { "share", BALLAST_FACT_IS_PERCENTAGE, COSTS | SERIAL | WAITING | DRIFT },
  [BALLAST_FACT_SAVING] = { "saving", BALLAST_FACT_IS_COST, ALL },
  [BALLAST_FACT_ALIKE_SAVING] = { "alike_saving", BALLAST_FACT_IS_COST, COSTS },
  [BALLAST_FACT_CALLS] = { "calls", BALLAST_FACT_IS_COUNT, COSTS },
  [BALLAST_FACT_IS_WAITING] = { "waiting", BALLAST_FACT_IS_COUNT, PROCEDURE },
  [BALLAST_FACT_IS_THROTTLED] = { "throttled", BALLAST_FACT_IS_COUNT, COSTS },
  [BALLAST_FACT_IS_CLAIMED] = { "claimed", BALLAST_FACT_IS_COUNT, COSTS },
  [BALLAST_FACT_MEDIAN] = { "median", BALLAST_FACT_IS_COST, COSTS },
  [BALLAST_FACT_OUTLIERS] = { "outliers", BALLAST_FACT_IS_COUNT, COSTS },
  [BALLAST_FACT_IDLE] = { "idle", BALLAST_FACT_IS_COST, SERIAL },
  [BALLAST_FACT_WORST_CALLS] = { "worst_calls", BALLAST_FACT_IS_COUNT, COSTS },
  [BALLAST_FACT_PARENT_MEAN] = { "parent_mean", BALLAST_FACT_IS_COST, PAIR },
  [BALLAST_FACT_PARENT_CV] = { "parent_cv", BALLAST_FACT_IS_RATIO, PAIR },
  [BALLAST_FACT_PARENT_SHARE] = { "parent_share", BALLAST_FACT_IS_PERCENTAGE, PAIR },
  [BALLAST_FACT_CORRELATION] = { "correlation", BALLAST_FACT_IS_RATIO, PAIR },
  [BALLAST_FACT_CV_IN_PROCESS] = { "cv_in_process", BALLAST_FACT_IS_RATIO, PAIR },
  [BALLAST_FACT_SERIAL] = { "serial", BALLAST_FACT_IS_COST, SERIAL },
  [BALLAST_FACT_WAITING] = { "waiting", BALLAST_FACT_IS_COST, WAITING },
  [BALLAST_FACT_EXPLAINED] = { "explained", BALLAST_FACT_IS_COST, WAITING },
  [BALLAST_FACT_UNEXPLAINED] = { "unexplained", BALLAST_FACT_IS_COST, WAITING },
  [BALLAST_FACT_GPU_WAITING] = { "gpu_waiting", BALLAST_FACT_IS_COST, WAITING },
  [BALLAST_FACT_THROTTLED] = { "throttled", BALLAST_FACT_IS_COUNT, INSTRUMENTATION },
  [BALLAST_FACT_SHORT_CALLS] = { "short_calls", BALLAST_FACT_IS_COUNT, INSTRUMENTATION },
  [BALLAST_FACT_FROM] = { "from", BALLAST_FACT_IS_COST, DRIFT },
  [BALLAST_FACT_GROWS_TO] = { "grows_to", BALLAST_FACT_IS_COST, DRIFT },
  [BALLAST_FACT_FALLS_TO] = { "falls_to", BALLAST_FACT_IS_COST, DRIFT },
  [BALLAST_FACT_CHANGE] = { "change", BALLAST_FACT_IS_PERCENTAGE, DRIFT },
  [BALLAST_FACT_EXCESS] = { "excess", BALLAST_FACT_IS_COST, DRIFT },
  [BALLAST_FACT_START] = { "start", BALLAST_FACT_IS_SECONDS, DRIFT },
  [BALLAST_FACT_PEAKS] = { "peaks", BALLAST_FACT_IS_COUNT, DRIFT },
  [BALLAST_FACT_OTHER_THREADS] = { "other_threads", BALLAST_FACT_IS_WORDS, DRIFT },
  [BALLAST_FACT_SAVING_SHARE] = { "saving_share", BALLAST_FACT_IS_WORDS, ALL },
  [BALLAST_FACT_WHOLE] = { "whole", BALLAST_FACT_IS_WORDS, ALL },
  [BALLAST_FACT_SCOPE] = { "scope", BALLAST_FACT_IS_WORDS, ALL },
  [BALLAST_FACT_WHO] = { "who", BALLAST_FACT_IS_WORDS, COSTS | SERIAL | DRIFT },
  [BALLAST_FACT_WORST] = { "worst", BALLAST_FACT_IS_WORDS, COSTS | SERIAL | DRIFT },
  [BALLAST_FACT_HOST] = { "host", BALLAST_FACT_IS_WORDS, COSTS | SERIAL | DRIFT },
  [BALLAST_FACT_OUTLIER_THREADS] = { "outlier_threads", BALLAST_FACT_IS_WORDS, COSTS },
  [BALLAST_FACT_OUTLIER_HOST] = { "outlier_host", BALLAST_FACT_IS_WORDS, COSTS },
  [BALLAST_FACT_ABSENT] = { "absent", BALLAST_FACT_IS_WORDS, ALL },
  [BALLAST_FACT_RELATED] = { "related", BALLAST_FACT_IS_WORDS, COSTS | SERIAL | DRIFT },
  [BALLAST_FACT_ALIKE] = { "alike", BALLAST_FACT_IS_WORDS, COSTS },
  [BALLAST_FACT_OPPOSITE] = { "opposite", BALLAST_FACT_IS_WORDS, COSTS },
  [BALLAST_FACT_CALLERS] = { "callers", BALLAST_FACT_IS_WORDS, ALL },
  [BALLAST_FACT_PARENT] = { "parent", BALLAST_FACT_IS_WORDS, PAIR },
  [BALLAST_FACT_MEMBERS] = { "members", BALLAST_FACT_IS_WORDS, SERIAL | WAITING | INSTRUMENTATION },
  [BALLAST_FACT_THROTTLED_NAMES] = { "throttled_names", BALLAST_FACT_IS_WORDS, INSTRUMENTATION },
};

BallastFactForm
ballast_fact_get_form (BallastFact fact)
{
  return facts[fact].form;
}

BallastFact
ballast_fact_find (BallastSubject subject, const char *name, gsize length)
{
  BallastFact fact = 0;

  while (fact < BALLAST_N_FACTS && !((facts[fact].subjects & 1U << subject) && strlen (facts[fact].name) == length &&
                                     g_ascii_strncasecmp (facts[fact].name, name, length) == 0))
    fact++;
  return fact;
}

char *
ballast_fact_list (BallastSubject subject, BallastFact end)
{
  GString *list = g_string_new (NULL);

  for (BallastFact fact = 0; fact < end; fact++)
    if (facts[fact].subjects & 1U << subject)
      g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", facts[fact].name);
  return g_string_free (list, FALSE);
}
