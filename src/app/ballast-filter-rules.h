#pragma once

#include "ballast.h"

G_BEGIN_DECLS

typedef struct
{
  BallastFilterAction action;
  BallastFilterField field;
  char *pattern;
  gboolean is_on;
} BallastFilterRule;

/* A filter as the user sees it: rules that can be switched off, and one switch for the many that hide runtimes. */
typedef struct
{
  GArray *list;
  gboolean hides_runtimes;
} BallastFilterRules;

BallastFilterRules *ballast_filter_rules_new (void);
BallastFilterRules *ballast_filter_rules_new_from_filter (BallastFilter *filter);
BallastFilterRules *ballast_filter_rules_copy (const BallastFilterRules *self);
void ballast_filter_rules_free (BallastFilterRules *self);

/* A rule that is already there is not added twice, and an empty pattern not at all. */
void ballast_filter_rules_add (BallastFilterRules *self, const BallastFilterRule *rule);
void ballast_filter_rules_switch_off (BallastFilterRules *self);
gboolean ballast_filter_rules_are_on (const BallastFilterRules *self);

/* Of the rules that are on. */
BallastFilter *ballast_filter_rules_dup_filter (const BallastFilterRules *self);
char *ballast_filter_rules_describe (const BallastFilterRules *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastFilterRules, ballast_filter_rules_free)

G_END_DECLS
