<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE game SYSTEM "game.dtd">
<game>
  <info name="The Vale" version="1"/>
  <variableList>
    <variable name="west"><element name="Ashford"/></variable>
    <variable name="towns"><element name="$west$"/><element name="Brëne"/></variable>
    <variable name="yields"><element name="5"/><element name="3"/></variable>
  </variableList>
  <map>
    <territory name="Ashford"/>
    <territory name="Brëne"/>
    <territory name="Dunmow"/>
    <territory name="Elm"/>
    <territory name="Peak"/>
    <territory name="Gulf" water="true"/>
    <!-- <territory name="Atlantis"/> -->
    <connection t1="Ashford" t2="Brëne"/>
    <connection t1="Brëne" t2="Dunmow"/>
    <connection t1="Dunmow" t2="Gulf"/>
    <connection t1="Elm" t2="Gulf"/>
    <connection t1="Peak" t2="Ashford"/>
  </map>
  <playerList>
    <player name="Aria"/>
    <player name="KingdomOfBorea"/>
    <player name="Cyra"/>
    <player name="Spectator"/>
    <alliance player="Aria" alliance="League"/>
    <alliance player="Cyra" alliance="League"/>
  </playerList>
  <attachmentList>
    <attachment name="territoryAttachment" attachTo="@towns@" foreach="$towns$:$yields$" javaClass="TerritoryAttachment">
      <option name="production" value="@yields@"/>
    </attachment>
    <attachment name="territoryAttachment" attachTo="Brëne" javaClass="games.strategy.triplea.attachments.TerritoryAttachment">
      <option name="capital" value="Aria"/>
    </attachment>
    <attachment name="territoryAttachment" attachTo="Peak" javaClass="TerritoryAttachment">
      <option name="isImpassable" value="true"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="factory" javaClass="UnitAttachment">
      <option name="isFactory" value="true"/>
    </attachment>
    <attachment name="relationshipTypeAttachment" attachTo="Armistice" javaClass="RelationshipTypeAttachment">
      <option name="archeType" value="neutral"/>
    </attachment>
  </attachmentList>
  <initialize>
    <ownerInitialize>
      <territoryOwner territory="Ashford" owner="Aria"/>
      <territoryOwner territory="Brëne" owner="Aria"/>
      <territoryOwner territory="Dunmow" owner="KingdomOfBorea"/>
      <territoryOwner territory="Elm" owner="Cyra"/>
      <territoryOwner territory="Gulf" owner="Cyra"/>
    </ownerInitialize>
    <unitInitialize>
      <unitPlacement unitType="infantry" territory="Ashford" quantity="3" owner="Aria"/>
      <unitPlacement unitType="factory" territory="Ashford" quantity="1" owner="Aria"/>
      <unitPlacement unitType="infantry" territory="Ashford" quantity="4" owner="Cyra"/>
      <unitPlacement unitType="infantry" territory="Peak" quantity="2"/>
    </unitInitialize>
    <resourceInitialize>
      <resourceGiven player="Aria" resource="PUs" quantity="24"/>
    </resourceInitialize>
    <relationshipInitialize>
      <relationship type="Armistice" player1="Cyra" player2="KingdomOfBorea" roundValue="1"/>
    </relationshipInitialize>
  </initialize>
</game>
