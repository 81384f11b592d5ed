# A rule for each kind of fault in faults.py. They name no table, so they hold for any.
rate: A share, rate or percentage of rows is AVG(CASE WHEN condition THEN 1.0 ELSE 0 END). Keep that condition out of WHERE.
ranking: For "which X has the highest or lowest Y", write SELECT X ... GROUP BY X ORDER BY the figure, DESC for the highest, LIMIT 1.
period: If the table has a date and no year column, a year is YEAR(date). A month is DATE_TRUNC('month', date).
breakdown: For "by", "per", "each" or "vs", SELECT that column and GROUP BY it.
arithmetic: Use the one column that best fits the words. Don't add or subtract columns unless asked.
condition: Add no condition that the question doesn't state.
guess: 'If the table has no column for something that is asked, reply {"sql": ""}.'
refusal: A column may hold what is asked under another name. Refuse only if none does.
