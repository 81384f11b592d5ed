# What a table may be about. Words are singular, and separated by spaces.
#   signs: words of the table's name or headers that show the subject. Two are needed, or one that is among `rows` too.
#   rows:  what one row may be called.
#   given: words that are true of every row of such a table, so that they set no condition: "road" deaths, in a table of crashes.
version: 1

subjects:
  - signs: sex gender age race ethnicity birth surname married marital occupation education
    rows: respondent participant adult resident citizen victim patient passenger customer client user member student employee worker applicant candidate voter player guest diner
  - signs: respondent survey questionnaire poll you your
    rows: respondent participant response answer
  - signs: price quantity product customer order invoice discount payment sale revenue ship
    rows: order sale purchase transaction invoice deal shipment
  - signs: amount merchant payee account debit credit balance category
    rows: transaction purchase
  - signs: bill tip dinner smoker
    rows: bill meal party diner visit customer table
  - signs: pickup dropoff fare station bike bikeshare taxi duration distance casual registered rider passenger
    rows: trip ride rental journey rider hire
  - signs: origin destination delay airline carrier airport departure arrival tail
    rows: flight departure trip
  - signs: home away team score goal opponent referee season stadium
    rows: match game fixture
  - signs: director genre imdb gross runtime cast rating budget release
    rows: movie film title show release
  - signs: artist album track tempo genre danceability stream
    rows: song track hit
  - signs: author isbn page publisher
    rows: book title novel
  - signs: mpg cylinder horsepower displacement mileage transmission make engine fuel
    rows: car vehicle automobile auto model
  - signs: bedroom bathroom sqft footage lot neighborhood rent address room built
    rows: house home property listing apartment dwelling building sale
  - signs: arrest offense crime beat precinct weapon victim
    rows: crime offense offence incident report
  - signs: injured killed fatality severity vehicle damage collision
    rows: accident crash collision strike
  - signs: magnitude depth mag
    rows: earthquake quake tremor
  - signs: status priority opened closed resolved agent agency complaint resolution
    rows: ticket request complaint call issue
  - signs: species sepal petal wing flipper beak bill mass genus breed
    rows: animal specimen bird plant flower tree fish individual
  - signs: price sku brand stock category product
    rows: product item article
  - signs: company industry employee founded funding revenue
    rows: company firm business employer startup
  - signs: notice filed received effective
    rows: notice filing announcement
  - signs: calorie pace distance duration heart
    rows: workout activity session exercise
  - signs: page browser referrer url device
    rows: visit session pageview view request
  - signs: like view comment share author text retweet
    rows: post tweet video article message comment review
  - signs: loan interest credit income
    rows: loan application borrower
  - signs: enrollment tuition graduation student
    rows: school college university institution
