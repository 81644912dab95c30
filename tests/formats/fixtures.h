#pragma once

#include "support/testing.h"

/* Writes a scratch file of text. */
void fixture_write (const char *name, const char *text);

/* Writes a text profile in which `main` costs @cost and calls nothing. @attributes is XML for the metadata. */
void fixture_write_rank (const char *name, const char *metric, int cost, const char *attributes);

/* Writes the first @length bytes of a bundled sample as a scratch file; all of it if @length is negative. */
void fixture_copy_sample (const char *name, const char *sample, gssize length);
GBytes *fixture_read_sample (const char *sample);

/* These take names in the scratch folder. */
BallastTrial *fixture_open (const char *name);
void fixture_assert_refused (const char *name, const char *words);

/* NULL if the profile is refused, which must be with a message that names it. */
BallastTrial *fixture_try_open (const char *name);

double fixture_total (BallastTrial *trial, guint metric);
double fixture_value (BallastTrial *trial, const char *name, BallastQuantity quantity, BallastStatistic statistic);
BallastEventValues fixture_event (BallastTrial *trial, const char *name);

guint fixture_count_notices (BallastTrial *trial);

/* The trial must have exactly one notice, which holds @words; or none, if @words is NULL. */
void fixture_assert_notice (BallastTrial *trial, const char *words);

/* The profile must open with these threads, this total of its first metric, and this notice. */
void fixture_assert_opens (const char *name, guint n_threads, double total, const char *notice);
