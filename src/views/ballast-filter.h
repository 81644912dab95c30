#pragma once

#include "model/ballast-trial.h"

G_BEGIN_DECLS

/**
 * BallastFilterAction:
 * @BALLAST_FILTER_HIDE: hides the scope alone; its callees and its own cost go to its caller
 * @BALLAST_FILTER_HIDE_BELOW: hides its descendants; their cost becomes its own
 * @BALLAST_FILTER_HIDE_SUBTREE: hides both; all their cost goes to its caller
 */
typedef enum
{
  BALLAST_FILTER_HIDE,
  BALLAST_FILTER_HIDE_BELOW,
  BALLAST_FILTER_HIDE_SUBTREE,
} BallastFilterAction;

/**
 * BallastFilterField:
 * @BALLAST_FILTER_NAME: a scope's name or full name
 * @BALLAST_FILTER_FILE: a procedure's source file, with or without its folder
 * @BALLAST_FILTER_MODULE: a procedure's load module, with or without its folder
 * @BALLAST_FILTER_GROUP: one of a timer's TAU groups
 */
typedef enum
{
  BALLAST_FILTER_NAME,
  BALLAST_FILTER_FILE,
  BALLAST_FILTER_MODULE,
  BALLAST_FILTER_GROUP,
} BallastFilterField;

/*
 * A list of rules. In a rule's pattern, `*` is any text and `?` any one character, unless a backslash stands before
 * them. Brackets mean themselves.
 */
#define BALLAST_TYPE_FILTER (ballast_filter_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastFilter, ballast_filter, BALLAST, FILTER, GObject)

BALLAST_EXPORT BallastFilter *ballast_filter_new (void);

/* Hides the insides of MPI and the frames of the OpenMP, thread and GPU runtimes. */
BALLAST_EXPORT BallastFilter *ballast_filter_new_for_runtimes (void);

BALLAST_EXPORT void ballast_filter_add_rule (BallastFilter *self, BallastFilterAction action, BallastFilterField field,
                                             const char *pattern);
BALLAST_EXPORT void ballast_filter_add_rules_of (BallastFilter *self, BallastFilter *other);
BALLAST_EXPORT void ballast_filter_remove_rule (BallastFilter *self, guint rule);
BALLAST_EXPORT guint ballast_filter_get_n_rules (BallastFilter *self);
BALLAST_EXPORT const char *ballast_filter_get_rule (BallastFilter *self, guint rule, BallastFilterAction *action,
                                                    BallastFilterField *field);

/* The pattern that fits this text alone. */
BALLAST_EXPORT char *ballast_filter_escape (const char *text);

/* How many scopes of an unfiltered trial the rules hit, or one pattern does. */
BALLAST_EXPORT guint ballast_filter_count_scopes (BallastFilter *self, BallastTrial *trial);
BALLAST_EXPORT guint ballast_filter_count_matches (BallastTrial *trial, BallastFilterField field, const char *pattern);

/*
 * The trial as the filter leaves it, with the same symbols, threads, metrics and total. Its notices say what the
 * profile did not allow. Safe in any thread, while nobody changes the filter. Filter first, then derive metrics.
 */
BALLAST_EXPORT BallastTrial *ballast_filter_apply (BallastFilter *self, BallastTrial *trial);

BALLAST_EXPORT const char *ballast_filter_take_field (const char *text, BallastFilterField *field);

/*
 * The trial with only what ran inside one procedure or phase, whose cost is then the total. Symbols, threads and
 * metrics keep their indexes. Fails with %BALLAST_ERROR_UNAVAILABLE if the profile does not say what ran inside it.
 */
BALLAST_EXPORT BallastTrial *ballast_trial_focus (BallastTrial *self, guint symbol, GError **error);

G_END_DECLS
