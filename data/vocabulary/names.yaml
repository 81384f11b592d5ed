# Words that name or imply a column. Lists are comma separated; case and plurals don't matter.
version: 1

# Other words that are common in tables. Like every word here, they are never taken for a typing error.
nouns: >
  county, contract, contact, content, context, course, source, resource, revenue, venue, expert, export, import, impact, model, modal, medal, metal, rental,
  dental, mental, weight, height, length, width, depth, wealth, health, death, birth, worth, growth, month, profit, profile, parent, patent, patient, payment,
  planet, plant, plan, grant, guest, quest, winter, winner, dinner, runner, batter, battery, letter, litter, master, matter, member, number, lumber, manager,
  manner, marker, market, basket, ticket, socket, rocket, pocket, banking, ranking, booking, cooking, housing, hosting, rating, racing, saving, selling,
  billing, killing, filling, filing, fishing, mining, timing, training, trading, grading, reading, heading, lending, station, nation, region, religion,
  reason, season, session, mission, emission, admission, commission, section, sector, vector, factor, actor, author, motor, visitor, editor, charge, change,
  chance, range, orange, storage, shortage, mortgage, message, passage, salary, summary, supply, sample, simple, single, signal, social, spatial, special,
  species, stock, stack, store, storm, score, scope, share, shape, shore, state, stage, status, trade, grade, trace, track, truck, trial, trail, train, brain,
  grain, brand, bread, breed, blood, flood, floor, price, prize, prime, crime, claim, class, glass, grass, gross, cross, water, waste, meat, heat, wheat,
  beer, wine, milk, bonus, budget, gender, tender, vendor, border, order, owner, power, tower,
  advice, device, office, officer, service, surface, notice, police, policy, polity, practice, produce, product, project, protect, protest, process, progress,
  congress, access, excess, success, address, actress, stress, fitness, witness, illness,
  adapter, chapter, charter, quarter, starter, shelter, shutter, butter, bitter, better, cutter, hitter, sitter, latter, ladder, leader, reader, header,
  dealer, healer, heater, theater, sweater, weather, leather, feather, father, mother, brother, bother,
  banker, baker, barber, broker, boarder, burger, burden, garden, warden, farmer, former, fighter, lighter, writer, waiter, walker, worker, hunter, punter,
  printer, painter, pointer, planter, planner, player, prayer, lawyer, layer, slayer,
  copper, cooper, supper, summer, simmer, swimmer, sinner, singer, finger, ginger, danger, dancer, cancer, cancel, panel, parcel, pastel, hostel, hotel,
  motel, novel, naval, level, label, lever, liver, river, diver, driver, silver, sliver,
  bedding, bidding, building, boarding, bowling, boiling, boxing, catering, casting, costing, coasting, coaching, clothing, closing, dining, diving, driving,
  drinking, eating, heating, healing, hearing, hiking, hiring, firing, wiring, landing, leading, loading, lodging, logging,
  mailing, sailing, marking, parking, packing, picking, painting, printing, planning, planting, playing, posting, pricing, resting, testing, setting, sitting,
  seating, shipping, shopping, skating, skiing, spelling, spending, sporting, sorting, staffing, waiting, walking, washing, wedding, welding, writing,
  action, auction, caution, faction, fiction, fraction, friction, function, junction, motion, notion, option, potion, portion, position, petition, edition,
  addition, addiction, audition, election, erection, selection, ejection, injection, infection, inspection, inflation, deflation,
  vacation, vocation, location, donation, duration, relation, rotation, retention, detention, intention, invention, attention, conversion, conversation,
  conservation, reservation, observation, immigration, emigration, irrigation, formation, pension, tension, passion, fashion, mansion,
  angle, angel, ankle, apple, battle, bottle, cattle, castle, kettle, candle, handle, bundle, cable, table, stable, staple, circle, couple, double, tackle,
  temple, title, needle, noodle, poodle, muscle, mussel, puzzle, muzzle, saddle, paddle, marble, jungle,
  beach, bench, branch, breach, breath, broth, brunch, bunch, lunch, launch, coach, couch, church, match, march, marsh, patch, pitch, watch, witch, switch,
  speech, search, starch, tooth, booth, youth, mouth, south, north, earth, hearth,
  board, beard, award, reward, guard, chair, chain, chart, heart, court, coast, roast, toast, feast, yeast, beast, breast, forest, fruit, field, yield,
  shield, fleet, sheet, street, sweet, sleep, sheep, steel, speed, spice, space, slice, sauce,
  horse, house, mouse, spouse, nurse, purse, pulse, phase, phrase, phone, plane, plate, place, palace, peace, piece, pride, bride, bridge, fridge, badge,
  judge, lodge, wedge, smoke, snake, snack, stake, steak, streak, stream, steam, stone, stove, strike, stroke, stripe,
  account, discount, amount, carrier, career, barrier, courier, college, collage, cottage, voltage, postage, hostage, package, baggage, garbage, garage,
  village, vintage, damage, dosage, desert, dessert, defect, effect, deposit, despot, dairy, diary, lesson, person, poison, prison,
  carbon, carton, cartoon, cotton, button, mutton, cannon, canyon, canton, carpet, carrot, parrot, ballet, ballot, bullet, wallet, pallet, bucket, jacket,
  packet, racket, cricket, wicket, tablet, toilet, violet, violent, talent, tenant, servant, serpent, cement, comment, moment, movement,
  resident, president, accident, incident, decent, recent, percent, present, prevent, insect, insert, resort, report, record, retail, detail, recipe, receipt,
  refuge, refugee, refund, refuse, manual, annual, animal, mineral, funeral, federal, general, liberal, literal, moral, mortal, portal, postal, coastal,
  bargain, baseball, baseline, checkout, compound, coverage, deadweight, driveway, endpoint, fireplace, headroom, landfall, layout, lifeboat, linebacker,
  massage, offside, outbreak, outfield, payload, runway, sunspot, takeout, wheelbase

# A short form, and what it stands for. One with a single meaning is spelled out in every header, so an ambiguous one lists all its common meanings.
abbreviations: >
  color colour, labor labour, center centre, program programme, neighborhood neighbourhood, incr increase, decr decrease,
  batt battery, dev device, dev development, phys physical, acct account, acc account, addr address, adm admission, amt amount, apt apartment, arr arrival, assoc associate, asst assistant,
  attr attribute, avg average, bal balance, bldg building, cat category, chg change, cnt count, ctry country, cntry country, cty city, cust customer,
  cyl cylinder, dep departure, dept department, descr description, desc description, dest destination, diff difference, dist distance, div division,
  dob birth, doc document, dt date, dte date, dur duration, edu education, educ education, elev elevation, emp employee, exp expectancy, exp experience,
  exp expense, freq frequency, govt government, grp group, hp horsepower, hr hour, hrs hour, ht height, hgt height, idx index, inc income, intl international,
  inv invoice, km kilometer, km kilometre, kg kilogram, lang language, mag magnitude, lat latitude, lb pound, len length, lng longitude, lon longitude,
  long longitude, loc location, max maximum, mfr manufacturer, mgr manager, min minimum, min minute, mkt market, mnth month, mth month, mo month, msg message,
  nbr number, nr number, num number, no number, org organization, pct percent, perc percent, pmt payment, pop population, pos position, prcp precipitation,
  precip precipitation, prod product, prof professor, pt point, pts point, qtr quarter, qty quantity, rev revenue, sal salary, sec second, sqft footage,
  src source, stu student, tel telephone, temp temperature, tot total, txn transaction, trans transaction, univ university, val value, vol volume, wk week,
  wt weight, wgt weight, yr year, fname first name, lname last name, percap per capita, tmax maximum temperature, tmin minimum temperature,
  tavg average temperature, ppl person, pclass passenger class,
  abbr abbreviation, abbrev abbreviation, adj adjusted, agg aggregate, amnt amount, approx approximate, ave average, ave avenue, calc calculated,
  categ category, cd code, cd congressional district, cls class, coef coefficient, cond condition, conf conference, conf confidence, conf confirmed, ct count,
  ct court, cum cumulative, curr current, curr currency, dsc description, est estimate, est established, ext external, ext exterior, flg flag, grd grade,
  ident identifier, ind indicator, ind industry, ind independent, init initial, lbl label, lvl level, meas measure, med median, med medical, med medium,
  misc miscellaneous, nm name, nm nanometer, obs observation, orig origin, orig original, oth other, pcnt percent, pctg percentage, prct percent,
  pred predicted, prev previous, prev prevalence, prob probability, qual quality, qual qualification, ref reference, reg region, reg registration,
  reg regular, rgn region, rnk rank, rsn reason, rtg rating, scr score, seq sequence, std standard, sts status, subj subject, sys system, sys systolic,
  ttl total, ver version, yrs year, wks week, mos month, wday weekday, dly daily, mthly monthly, tm team, tm time,
  acq acquisition, adv advertising, adv advanced, agcy agency, agy agency, appl application, appt appointment, bdgt budget, biz business, ccy currency,
  chrg charge, cmpny company, comm commission, comm community, comp compensation, comp company, comp competition, contrib contribution, corp corporation,
  cpn coupon, cr credit, cr crore, cred credit, dr debit, dr doctor, deliv delivery, delinq delinquency, depr depreciation, disc discount, div dividend,
  empl employee, empl employment, emp employment, exch exchange, exp export, exp expenditure, expend expenditure, exper experience, imp import,
  imp impression, ins insurance, insur insurance, int interest, int international, int internal, inv inventory, inv investment, invt inventory,
  liab liability, maint maintenance, mfg manufacturing, manuf manufacturer, mgmt management, mktg marketing, mort mortgage, mtg mortgage, occ occupation,
  occ occupancy, occup occupation, ord order, ord ordinal, perf performance, pkg package, prc price, prem premium, prod production, proj project,
  purch purchase, pymt payment, pymnt payment, rcpt receipt, recv received, rcvd received, req request, req required, rtn return, satis satisfaction,
  seg segment, sls sale, subcat subcategory, supp supplier, supp support, svc service, srvc service, tkt ticket, trx transaction, unem unemployment,
  unemp unemployment, unempl unemployment, util utility, util utilization, vend vendor, whse warehouse, faminc family income, hhinc household income,
  avgsal average salary, mktcap market cap,
  cand candidate, cit citizenship, con conservative, con consumption, const constituency, const construction, const constant, dem democrat, dem democratic,
  dist district, elec election, elec electricity, eth ethnicity, ethn ethnicity, fam family, fem female, gndr gender, gov government, gov governor,
  grad graduate, grad graduation, hisp hispanic, hhld household, immig immigrant, lab labour, lab labor, lab laboratory, lib liberal, lib library,
  marr married, natl national, pers person, popn population, popul population, pov poverty, pres president, pty party, relig religion, rep republican,
  rep representative, rep republic, repub republican, resp respondent, resp response, sen senator, sen senate, coll college, coll collision, enrl enrollment,
  inst institution, inst installment, sch school, schl school, sci science, tchr teacher, uni university, eng english, eng engine, motheduc mother education,
  fatheduc father education,
  blvd boulevard, boro borough, cnty county, ctr center, ctr counter, hwy highway, muni municipality, nbhd neighborhood, nhood neighborhood, prov province,
  prov provider, rd road, stn station, terr territory, twp township, qld queensland, nsw new south wales, vic victoria, tas tasmania, aus australia,
  bdrm bedroom, bedrm bedroom, bthrm bathroom, bsmt basement, blt built, flr floor, rm room, rms room, sq square, sq squared, sqm square meter, ft foot,
  ft full time,
  acft aircraft, accel acceleration, alt altitude, alt alternative, arpt airport, cxl cancelled, canc cancelled, dep deposit, dir direction, dir director,
  disp displacement, displ displacement, drv drive, drvr driver, flt flight, mi mile, mi myocardial infarction, odo odometer, pax passenger, psgr passenger,
  rte route, sched scheduled, spd speed, trans transmission, veh vehicle, vel velocity, inj injury, inj injured, dmg damage, sev severity, viol violation,
  viol violent, insp inspection, ofns offense, vict victim, vic victim, susp suspect, susp suspended, juris jurisdiction, wpn weapon,
  alc alcohol, cal calorie, calc calcium, chol cholesterol, cig cigarette, conc concentration, diag diagnosis, dx diagnosis, dia diastolic, dia diameter,
  diam diameter, dbp diastolic blood pressure, sbp systolic blood pressure, fert fertility, fert fertilizer, gest gestation, gluc glucose, hosp hospital,
  hosp hospitalized, mort mortality, preg pregnancy, proc procedure, proc process, prot protein, sat saturated, sat satisfaction, sat saturday, surg surgery,
  surv survival, surv survey, trt treatment, unsat unsaturated, vacc vaccination, vit vitamin, mg milligram, mg magnesium, ml milliliter, ml millilitre,
  oz ounce, lbs pound,
  ast assist, asst assist, att attempt, att attendance, atk attack, blk block, blk black, def defense, def default, fum fumble, gls goal, int interception,
  opp opponent, opp opportunity, ovr overall, pf personal foul, pf point for, pld played, plyr player, reb rebound, rec reception, rec record, rec recreation,
  rec received, rnd round, rd round, stl steal, td touchdown, tds touchdown, tov turnover, wkt wicket, yd yard, yds yard, oreb offensive rebound,
  dreb defensive rebound, drb defensive rebound, fga field goal attempt, fgm field goal made, fta free throw attempt, ftm free throw made, ppg point per game,
  rpg rebound per game, apg assist per game, fthg full time home goal, ftag full time away goal, ftr full time result, hthg half time home goal,
  htag half time away goal,
  circ circumference, circ circulation, cld cloud, deg degree, dpth depth, emis emission, env environment, evap evaporation, gen generation, gen gender,
  gen general, hum humidity, hum human, ppt precipitation, pres pressure, pwr power, rad radiation, rad radius, sal salinity, snwd snow depth,
  awnd average wind speed, spp species, tmp temperature, tmean mean temperature, turb turbidity, vis visibility, visib visibility, wdir wind direction,
  wnd wind, wth weather, wx weather, yld yield,
  auth author, auth authority, char character, cmt comment, ep episode, img image, impr impression, mem memory, mem member, pg page, pg per game,
  sess session, sub subscriber, sub substitute, sub subject, txt text, usr user, vid video

# Words that imply a column. Each line: what the column is about, then words for much of it, then words for little of it.
# Comparatives ("older than") and superlatives ("oldest", "most expensive") are derived from these.
qualities:
  - magnitude mag richter strength intensity abv wind | strong | weak
  - age old | old | young
  - price cost fare fee charge msrp premium rent budget amount | expensive costly pricey pricy dear | cheap affordable inexpensive
  - weight mass | heavy | light
  - height elevation altitude | tall | short
  - distance length duration runtime time minute expectancy page day night hour | long far lengthy | short brief
  - speed velocity mph kph kmh | fast quick speedy | slow
  - temperature | hot warm | cold cool chilly
  - precipitation rain rainfall | wet rainy | dry
  - wind | windy breezy | calm
  - humidity | humid muggy |
  - income gdp wealth worth salary | rich wealthy affluent prosperous | poor
  - population | populous populated |
  - density | dense crowded | sparse
  - profit | profitable lucrative |
  - depth | deep | shallow
  - width | wide | narrow
  - area size sqft capacity population | big large | small
  - mpg efficiency economy | efficient economical |
  - horsepower power | powerful |
  - death fatality killed | deadly lethal |
  - happiness | happy | unhappy
  - founded built born birth date year | new young | old
  - time duration pace minute second | slow | fast quick
  - rating score star imdb | rated |
  - review rating score star | reviewed |
  - salary pay wage income | paid paying |
  - gross revenue sale earning office | grossing |
  - price cost | priced |
  # Food and health
  - sodium salt salinity | salty |
  - sugar sweetness | sweet sugary |
  - fat | fatty greasy | lean
  - calorie kcal | calorific caloric fattening |
  - fiber fibre | fibrous |
  - caffeine | caffeinated |
  - alcohol abv | alcoholic boozy |
  - ibu bitterness | hoppy |
  - acidity | acidic sour |
  - scoville spiciness | spicy |
  - obesity bmi | obese |
  - fertility | fertile |
  - stress | stressed stressful |
  - anxiety | anxious |
  - depression | depressed |
  - pain | painful |
  - toxicity | toxic |
  # Weather and nature
  - snow snowfall | snowy |
  - sunshine sun solar | sunny |
  - cloud | cloudy overcast |
  - fog | foggy |
  - gust | gusty |
  - frost | frosty |
  - pollution aqi pm | polluted smoggy |
  - emission carbon | polluting |
  - noise loudness decibel | noisy loud |
  - brightness luminosity | bright luminous | dim
  - turbidity | turbid murky |
  - slope gradient steepness | steep |
  - forest | forested wooded |
  - mass weight | massive |
  - thickness | thick | thin
  - distance | distant furth farth |
  - explosivity vei | explosive |
  - damage | damaging destructive devastating |
  # People and work
  - education schooling | educated |
  - literacy | literate |
  - experience tenure seniority | experienced | inexperienced
  - satisfaction | satisfied | dissatisfied
  - productivity | productive |
  - engagement | engaged engaging |
  - generosity donation | generous charitable |
  - inequality gini | unequal |
  - deprivation | deprived |
  - diversity | diverse |
  - urbanization urbanisation urban | urbanized urbanised |
  - intelligence iq | intelligent smart |
  - difficulty | difficult | easy
  # Money
  - value valuation worth price | valuable |
  - debt | indebted |
  - funding raised | funded |
  - tax | taxed |
  - discount | discounted |
  - risk | risky |
  # Travel, homes and media
  - delay | delayed tardy | punctual
  - congestion | congested |
  - reliability | reliable | unreliable
  - accuracy | accurate | inaccurate
  - sqft footage area size | spacious roomy |
  - view viewer viewership | watched |
  - follower | followed |
  - citation | cited |
  - danceability | danceable |
  - energy | energetic |
  - complexity | complex complicated |
