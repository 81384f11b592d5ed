# One question for each rule and each decision: what it gives, and that it wouldn't without the rule.
refuse_the_impossible:
  data: orders
  ask: ["forecast revenue by region"]
  gives: "declined"
keep_counted_words:
  data: orders
  ask: ["how many draws"]
  gives: "declined"
read_chart:
  data: orders
  ask: ["revenue by region as a pie"]
  gives: "pie: Total revenue by region"
read_layout:
  data: orders
  ask: ["scatter of qty and revenue with a trend line"]
  gives: "scatter: Revenue against qty"
read_text_matches:
  data: firm
  ask: ["average salary of staff whose name starts with the letter D"]
  gives: "value: Average annual salary [Name starting with “D”]"
read_quoted_parts:
  data: orders
  ask: ["total revenue where customer has \"ay\" in it"]
  gives: "value: Total revenue [Customer containing “ay”]"
absorb_unit_nouns:
  data: daily
  ask: ["highest closing price"]
  gives: "value: Maximum close"
name_rows:
  data: orders
  ask: ["number of records by region"]
  gives: "bar: Number of records by region"
soften_verbs:
  data: orders
  ask: ["how many orders were placed in Texas"]
  gives: "value: Number of orders [State Texas]"
remember_nouns:
  data: poll
  ask: ["how many respondents use Rust"]
  gives: "value: Number of respondents [Rust]"
weigh_guessed_nouns:
  data: baskets
  ask: ["sales by product"]
  gives: "declined"
read_qualities:
  data: firm
  ask: ["how old is each staff member, as bars"]
  gives: "bar: Age by name"
read_bins:
  data: orders
  ask: ["histogram of revenue with bin size 100"]
  gives: "histogram: Number of orders by revenue"
read_graded_order:
  data: firm
  ask: ["age of each staff member from oldest to youngest"]
  gives: "bar: Age by name"
read_directions:
  data: orders
  ask: ["revenue by region, sort the x axis in descending order"]
  gives: "bar: Total revenue by region"
read_sort_verbs:
  data: orders
  ask: ["products sorted by revenue"]
  gives: "bar: Total revenue by product"
join_compounds:
  data: crashes
  ask: ["injured by driver type"]
  gives: "bar: Total injured by driver"
read_tallies:
  data: births
  ask: ["how many births by sex"]
  gives: "bar: Total n by sex"
read_comparatives:
  data: firm
  ask: ["does higher age mean lower salary"]
  gives: "scatter: Annual salary against age"
refuse_empty_groups:
  data: orders
  ask: ["revenue by size"]
  gives: "declined"
mark_axes:
  data: orders
  ask: ["scatter with revenue on the y axis and qty on the x axis"]
  gives: "scatter: Revenue against qty"
mark_groups:
  data: orders
  ask: ["revenue by region, one chart per state"]
  gives: "bar: Total revenue by region and state"
read_windows:
  data: daily
  ask: ["7-day average of steps"]
  gives: "line: Rolling average of steps by day"
read_steps:
  data: orders
  ask: ["year on year revenue"]
  gives: "line: Change in revenue by year"
read_changes:
  data: orders
  ask: ["cumulative revenue by month"]
  gives: "line: Cumulative revenue by month"
read_ratios:
  data: orders
  ask: ["ratio of revenue to qty by region"]
  gives: "bar: Ratio of revenue to qty by region"
read_per:
  data: nations
  ask: ["patents per 100,000 people by country in 2020"]
  gives: "bar: Patents per 100,000 people by country [2020]"
read_relative_dates:
  data: orders
  ask: ["revenue last month"]
  gives: "value: Total revenue [December 2022]"
read_first_and_last:
  data: orders
  ask: ["what was the first order date"]
  gives: "value: Minimum order date"
read_dates:
  data: orders
  ask: ["revenue from March to June 2022"]
  gives: "value: Total revenue [March 2022 to June 2022]"
read_weekdays:
  data: orders
  ask: ["revenue on Mondays"]
  gives: "value: Total revenue [Monday]"
read_parts:
  data: orders
  ask: ["average revenue on weekdays vs weekends"]
  gives: "bar: Average revenue by period"
read_missing:
  data: orders
  ask: ["how many orders have a missing coupon"]
  gives: "value: Number of orders [Coupon missing]"
read_ranges:
  data: firm
  ask: ["how many staff have an age between 30 and 40"]
  gives: "value: Number of rows [Age 30 to 40]"
read_comparisons:
  data: firm
  ask: ["how many staff are older than 50"]
  gives: "value: Number of rows [Age over 50]"
read_bounds:
  data: orders
  ask: ["number of orders with qty 50 or more"]
  gives: "value: Number of orders [Qty at least 50]"
read_ages:
  data: firm
  ask: ["median salary of staff in their 30s"]
  gives: "value: Median annual salary [Age 30 to 39]"
read_equalities:
  data: orders
  ask: ["total revenue where qty is 3"]
  gives: "value: Total revenue [Qty 3]"
choose_columns_of_values:
  data: flights
  ask: ["how many flights from LAX to PHX"]
  gives: "value: Number of flights [Origin LAX; destination PHX]"
read_values:
  data: orders
  ask: ["revenue by region, except Texas"]
  gives: "bar: Total revenue by region [State not Texas]"
read_families_of_flags:
  data: poll
  ask: ["most popular languages"]
  gives: "bar: Python, Rust and Java"
read_removals:
  data: orders
  ask: ["revenue and qty by region", "remove qty"]
  gives: "bar: Total revenue by region"
read_listed_flags:
  data: orders
  ask: ["number of orders returned vs gift"]
  gives: "bar: Returned and gift"
read_flags:
  data: orders
  ask: ["total revenue of returned orders"]
  gives: "value: Total revenue [Returned]"
read_absences:
  data: firm
  ask: ["teams with no staff"]
  gives: "table: Teams [No staff]"
read_alternatives:
  data: orders
  ask: ["number of orders with qty over 55 or under 5"]
  gives: "value: Number of orders [Qty over 55 or qty under 5]"
pool_exclusive:
  data: orders
  ask: ["revenue in Texas and revenue in Ohio"]
  gives: "bar: Total revenue by state [State Texas or Ohio]"
read_top:
  data: orders
  ask: ["top 3 customers by revenue"]
  gives: "bar: Top 3 customers by total revenue"
read_limits:
  data: orders
  ask: ["the 2 products with the lowest revenue"]
  gives: "bar: Bottom 2 products by total revenue"
read_extremes:
  data: orders
  ask: ["which region has the most orders"]
  gives: "bar: Number of orders by region"
free_aggregate_words:
  data: intake
  ask: ["total women"]
  gives: "value: Total women"
read_aggregates:
  data: orders
  ask: ["min, max and 90th percentile of revenue by region"]
  gives: "bar: Minimum revenue, maximum revenue and 90th percentile of revenue by region"
read_shares:
  data: orders
  ask: ["what percent of orders were returned, by region"]
  gives: "bar: Share: returned by region"
read_counts:
  data: orders
  ask: ["how many different customers in each state"]
  gives: "bar: Number of customers by state"
read_sorted_measure:
  data: orders
  ask: ["regions in descending order of qty"]
  gives: "bar: Total qty by region"
read_tones:
  data: orders
  ask: ["qty vs revenue by region"]
  gives: "scatter: Qty against revenue by region"
mark_axis_words:
  data: firm
  ask: ["average salary over age"]
  gives: "bar: Average annual salary by age"
read_terms:
  data: orders
  ask: ["revenue by region"]
  gives: "bar: Total revenue by region"
account_for_words:
  data: orders
  ask: ["profit by region"]
  gives: "declined"
merge_terms:
  data: orders
  ask: ["number of orders each day, binned by weekday"]
  gives: "bar: Number of orders by weekday"
pick_keys:
  data: orders
  ask: ["pie of the number of products"]
  gives: "pie: Number of orders by product"
count_rows:
  data: orders
  ask: ["average revenue and count by region"]
  gives: "bar: Average revenue and number of orders by region"
average_counts:
  data: orders
  ask: ["how many orders per month on average"]
  gives: "value: Average number of orders per month"
choose_shape:
  data: orders
  ask: ["distribution of revenue"]
  gives: "histogram: Distribution of revenue"
subtract_two:
  data: orders
  ask: ["how much more revenue in Texas than in Ohio"]
  gives: "value: Difference in revenue (Texas minus Ohio)"
compare_two_times:
  data: nations
  ask: ["which country's patents grew the most from 2015 to 2020"]
  gives: "bar: Change in patents from 2015 to 2020 by country"
add_implied_keys:
  data: nations
  ask: ["literacy rate in Spain"]
  gives: "line: Literacy rate by year [Country Spain]"
choose_periods:
  data: orders
  ask: ["revenue over time"]
  gives: "line: Total revenue by month"
divide_by_population:
  data: nations
  ask: ["patents per capita by country in 2019"]
  gives: "bar: Ratio of patents to population by country [2019]"
count_qualifying:
  data: firm
  ask: ["how many teams have more than 15 staff"]
  gives: "value: Number of teams [Number of rows over 15]"
counts_of_one:
  data: intake
  ask: ["which school has the most intake"]
  gives: "clarify"
counts_of_non_counts:
  data: orders
  ask: ["how many hours had revenue over 100"]
  gives: "declined"
means_of_one:
  data: daily
  ask: ["average steps per day"]
  gives: "value: Average steps"
unanswered_comparisons:
  data: orders
  ask: ["is total revenue higher in Texas"]
  gives: "clarify"
shares_of_what:
  data: intake
  ask: ["which school has the highest share of women"]
  gives: "bar: Women as a share of total by school"
shares_of_rows:
  data: births
  ask: ["what percent are female"]
  gives: "value: Share of n with sex F"
use_grand_total:
  data: nations
  ask: ["literacy rate in 2018"]
  gives: "value: Literacy rate [2018; country World]"
keep_to_one_time:
  data: nations
  ask: ["population by country"]
  gives: "bar: Population by country [2020]"
total_each_period:
  data: orders
  ask: ["average daily revenue"]
  gives: "value: Average revenue per day"
sum_tallies:
  data: births
  ask: ["how many for Emma"]
  gives: "value: Total n [Birth name Emma]"
choose_functions:
  data: orders
  ask: ["unit price by product"]
  gives: "bar: Average unit price by product"
count_children:
  data: firm
  ask: ["which team is the busiest"]
  gives: "bar: Number of rows by team name"
join_tables:
  data: firm
  ask: ["average salary by city"]
  gives: "bar: Average annual salary by city"
weigh_keys:
  data: orders
  ask: ["revenue by state and region in Texas"]
  gives: "bar: Total revenue by region [State Texas]"
check_transform:
  data: orders
  ask: ["share of revenue"]
  gives: "clarify"
leave_out_totals:
  data: nations
  ask: ["top 2 countries by patents in 2020"]
  gives: "bar: Top 2 countries by patents [2020]"
choose_kind:
  data: orders
  ask: ["orders by weekday and hour"]
  gives: "heatmap: Number of orders by weekday and hour of the day"
leave_out_blanks:
  data: orders
  ask: ["revenue by coupon"]
  gives: "bar: Total revenue by coupon"
assign_channels:
  data: orders
  ask: ["revenue by region and year"]
  gives: "line: Total revenue by year and region"
settle_order:
  data: orders
  ask: ["top product in each region by revenue"]
  gives: "bar: Total revenue by product and region"
drop_preambles:
  data: orders
  ask: ["Do bigger orders earn more? Plot qty against revenue"]
  gives: "scatter: Qty against revenue"
read_formulas:
  data: orders
  ask: ["unit price times qty by region"]
  gives: "bar: Total unit price times qty by region"
convert_durations:
  data: runners
  ask: ["average hours"]
  gives: "value: Average time minutes in hours"
settle_homonyms:
  data: nations
  ask: ["by what percent did patents fall from 2015 to 2020"]
  gives: "value: Change in patents from 2015 to 2020"
drop_units_and_adjectives:
  data: weather
  ask: ["average daily temp max by city"]
  gives: "bar: Average temp max by city"
prefer_rows:
  data: crashes
  ask: ["number of trips by driver"]
  gives: "bar: Number of trips by driver"
drop_given_words:
  data: crashes
  ask: ["road crashes by driver"]
  gives: "bar: Number of crashes by driver"
name_the_figure:
  data: turnout
  ask: ["the lowest rate"]
  gives: "value: Minimum turnout pct"
derive_takings:
  data: till
  ask: ["revenue by item"]
  gives: "bar: Total price times qty by item"
read_families_of_figures:
  data: power
  ask: ["top 2 fuels in 2020"]
  gives: "bar: Top 2 of coal, gas, solar and wind [2020]"
read_shares_of_totals:
  data: orders
  ask: ["what share of total revenue is from Texas"]
  gives: "value: Share of revenue with state Texas"
read_presences:
  data: crashes
  ask: ["how many crashes had injuries"]
  gives: "value: Number of crashes [Injured over 0]"
refuse_stray_quantities:
  data: orders
  ask: ["median revenue unit price by region"]
  gives: "clarify"
average_totals:
  data: till
  ask: ["average qty per receipt"]
  gives: "value: Average qty per receipt id"
counts_of_figures:
  data: cases
  ask: ["how many by country"]
  gives: "bar: Total reported by country"
keep_to_one_indicator:
  data: trade
  ask: ["value for Peru over time"]
  gives: "clarify"
compare_with_the_rest:
  data: orders
  ask: ["is the average revenue higher for laptops"]
  gives: "bar: Average revenue by product"
keep_to_spending:
  data: statement
  ask: ["spending by category"]
  gives: "bar: Total spending by category [Amount under 0]"
follow_balances:
  data: statement
  ask: ["balance by month"]
  gives: "line: Average balance by month"
answers_of_another_sort:
  data: daily
  ask: ["who took the most steps"]
  gives: "declined"
count_each_item:
  data: visits
  ask: ["visits by service"]
  gives: "bar: Number of visits by services"
drop_chart_talk:
  data: orders
  ask: ["bar chart of revenue by region with thin bars"]
  gives: "bar: Total revenue by region"
drop_what_is_replaced:
  data: orders
  ask: ["scatter of qty and revenue", "swap revenue for unit price"]
  gives: "scatter: Unit price against qty"
name_plain_amounts:
  data: podium
  ask: ["which team has the most medals"]
  gives: "bar: Total by team"
read_years_of_names:
  data: census
  ask: ["population of Oak in 2020"]
  gives: "value: Pop2020 [Town Oak]"
refuse_empty_rankings:
  data: till
  ask: ["which area had the highest price"]
  gives: "declined"
prefer_names:
  data: states
  ask: ["births by state"]
  gives: "bar: Births by state name"
notice_running_totals:
  data: outbreak
  ask: ["total cases"]
  gives: "value: Total cases [2023-04-30]"
count_repeats_once:
  data: lines
  ask: ["sum of order total"]
  gives: "value: Total order total"
drop_clauses_on_looks:
  data: orders
  ask: ["revenue by region, use pastel colours"]
  gives: "bar: Total revenue by region"
drop_background:
  data: orders
  ask: ["I'm writing about strikes. Show revenue by region"]
  gives: "bar: Total revenue by region"
derive_durations:
  data: rides
  ask: ["median ride length in minutes"]
  gives: "value: Median minutes from started_at to ended_at"
read_first_crossings:
  data: daily
  ask: ["when did steps first pass 14000"]
  gives: "value: Minimum date [Steps over 14,000]"
accept_units:
  data: rides
  ask: ["median price in dollars"]
  gives: "value: Median price"
read_exclusions:
  data: rides
  ask: ["median price, without the $0 freebies"]
  gives: "value: Median price [Price not 0]"
use_totals_of_amounts:
  data: deaths
  ask: ["total died by year"]
  gives: "line: Total died by year [Cause All causes]"
name_codes:
  data: council
  ask: ["how many wards in each party"]
  gives: "bar: Number of wards by party name"
